"""What happens when a secret turns up in a tool's result or in a prompt."""

from __future__ import annotations

import zlib

from guard.core.phrases import first_few
from guard.harness.results import masked
from guard.secrets.scanner import MASK_END, MASK_START, masks
from guard.state.store import StateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run
    from guard.secrets.scanner import Found

_MOST_NAMED = 10
_MOST_KEPT = 200
_ABOUT_MASKS = (
    f"guard put {MASK_START}NAME{MASK_END} in the place of each secret in this output. Files and"
    " programs still have the real values, so nothing needs fixing. Never write a mask to a file:"
    " edit the lines around it, and refer to a secret by its variable."
)
_KEEP_IT = "Do not repeat it, and do not write it into code: refer to it by its variable."


def in_output(run: Run, text: str, found: list[Found]) -> None:
    tool = run.event.call.tool if run.event.call else "a tool"
    replacements = masks(text, found)
    run.event.output = masked(run.event.output, replacements)  # later stages may store or send it
    if run.event.can.replace_output:
        run.outcome.masks |= replacements
        if new := _first_seen(run, "masked", text, found):
            run.outcome.context.append(_ABOUT_MASKS)
            _record(run, "masked", new, tool=tool)
        return
    # What the agent typed itself is no news, and what may be made up is not worth an alarm.
    typed = str(run.event.call.input) if run.event.call else ""
    news = [f for f in found if f.is_sure and (f.source or text[f.start : f.end] not in typed)]
    if new := _first_seen(run, "exposed", text, news):
        cause = f"This agent does not let a hook change this result of {tool}"
        run.outcome.notices.append(f"guard: {_exposed(new)} {cause}.")
        run.outcome.context.append(f"That output holds a secret: {_names(new)}. {_KEEP_IT}")
        _record(run, "exposed", new, tool=tool)


def in_prompt(run: Run, found: list[Found]) -> None:
    if new := _first_seen(run, "exposed", run.event.prompt, [f for f in found if f.is_sure]):
        advice = "Next time, put it in a file such as .env, and give the agent its name."
        run.outcome.notices.append(f"guard: {_exposed(new)} It was in the prompt. {advice}")
        run.outcome.context.append(f"The prompt holds a secret: {_names(new)}. {_KEEP_IT}")
        _record(run, "exposed", new, tool="prompt")


def _exposed(found: list[Found]) -> str:
    return f"a secret has reached the model, and you should rotate it: {_names(found)}."


def _names(found: list[Found]) -> str:
    return first_few(list(dict.fromkeys(map(str, found))), _MOST_NAMED)


def _first_seen(run: Run, outcome: str, text: str, found: list[Found]) -> list[Found]:
    """Those that this session has not met in this way, so that a test loop says it only once."""
    by_key = {_key(secret, text): secret for secret in found}
    # A subagent has not been told what a mask is, but the person needs only one notice.
    mark, subagent = f"secrets.{outcome}", run.event.subagent if outcome == "masked" else ""
    try:
        with run.session.store:
            seen = run.session.get(mark, [], subagent=subagent)
            new = [key for key in by_key if key not in seen]
            if new:
                run.session.set(mark, (seen + new)[-_MOST_KEPT:], subagent=subagent)
    except StateError as error:
        run.state_failed(error)
        return found
    return [by_key[key] for key in new]


def _key(secret: Found, text: str) -> str:
    """One byte of a checksum tells two tokens of a shape apart, and gives neither away."""
    if secret.source:
        return str(secret)
    checksum = zlib.crc32(text[secret.start : secret.end].encode("utf-8", "replace"))
    return f"{secret.name} {checksum % 256}"


def _record(run: Run, outcome: str, found: list[Found], tool: str) -> None:
    names = list(dict.fromkeys(secret.name for secret in found))
    sources = list(dict.fromkeys(secret.source for secret in found if secret.source))
    run.log("secret", outcome=outcome, names=names, sources=sources, tool=tool)
