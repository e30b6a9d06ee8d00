"""From an agent's payload to an `Event`, and from an `Outcome` to that agent's reply."""

from __future__ import annotations

import os

from guard.core.errors import GuardError
from guard.core.model import Abilities, Event, blocks
from guard.harness import registry
from guard.harness.payload import Payload, absolute, prose, without, wrong_type
from guard.host import jsontext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from guard.core.model import Json, Outcome
    from guard.host.context import Context

# Exists once a second hook has been seen, so that a lone hook pays nothing for the check.
DUPLICATES_FILE = "twins.json"
_REASON_LIMIT = 30_000
_TOOL_EVENTS = ("before_tool", "permission", "after_tool")


def read_event(context: Context, spec: Json, payload: Any, event_name: str = "") -> Event:
    """The hook's event. One that another of guard's hooks is answering has the kind `other`."""
    event = parse_event(context, spec, payload, event_name)
    if event.kind != "other" and spec["write_cache"]:
        ledger = os.path.join(context.state_dir, DUPLICATES_FILE)
        if spec["route"] != event.agent or os.path.exists(ledger):
            from guard.harness import duplicates

            if not duplicates.claim(ledger, event, spec["route"]):
                return Event("other", agent=event.agent, cwd=event.cwd, name=event.name)
    return event


def parse_event(context: Context, spec: Json, payload: Any, event_name: str) -> Event:
    if not isinstance(payload, dict):
        raise wrong_type("the event", payload, "a JSON object")
    sent = _sender(context, spec, payload)
    spec = sent.spec
    name = _event_name(sent, event_name)
    variant = sent.choose(spec["events"].get(name, []))
    cwd = absolute(context.expand_user(sent.text("cwd")), context.cwd)
    if variant is None:
        return Event("other", agent=spec["name"], cwd=cwd, name=name)
    event = Event(
        variant["kind"],
        agent=spec["name"],
        cwd=cwd,
        name=name,
        session=sent.text("session"),
        subagent=sent.text("subagent"),
        can=_abilities(sent, variant),
    )
    if event.kind == "session_start":
        source = sent.text("source")
        event.source = spec["sources"].get(source, source or "startup")
    elif event.kind == "turn_start":
        event.prompt = without(variant["not_typed"], prose(sent.field("prompt"))).strip()
        event.human = not event.subagent and sent.satisfies(variant["human"])
    elif event.kind in _TOOL_EVENTS:
        event.call = sent.call(cwd)
    if event.kind == "after_tool":
        event.output = prose(sent.field("output"))
        if sent.satisfies(variant["succeeded"]):
            event.succeeded = True
        elif sent.satisfies(variant["failed"]):
            event.succeeded = False
    return event


def _sender(context: Context, spec: Json, payload: Any) -> Payload:
    """Some agents also run another's hooks, and send them payloads of their own."""
    sent = Payload(spec, payload, context.env)
    for name, condition in spec["also_run_by"].items():
        if sent.satisfies(condition):
            return Payload(_spec_of(context, name, spec), payload, context.env)
    return sent


def _spec_of(context: Context, name: str, spec: Json) -> Json:
    if name == spec["name"]:
        return spec
    return registry.load_spec(context, name, write_cache=spec["write_cache"])


def _event_name(sent: Payload, given: str) -> str:
    return sent.text("event", required=not given) or given


def _abilities(sent: Payload, variant: Json) -> Abilities:
    can = variant["can"]
    return Abilities(
        block="deny" in can,
        ask="ask" in can and not sent.satisfies(variant["cannot_ask"]),
        context=sent.spec["context_limit"] if "context" in can else 0,
    )


def render(context: Context, spec: Json, event: Event, outcome: Outcome) -> tuple[str, int]:
    """What the hook prints, and its exit status."""
    notices = list(outcome.notices)
    if event.kind == "session_start" or (event.kind == "turn_start" and event.human):
        notices += [f"guard: {text} The built-in spec is used." for text in spec["problems"]]
    spec = _spec_of(context, event.agent, spec)
    variants = spec["events"].get(event.name, [])
    variant = next((variant for variant in variants if variant["kind"] == event.kind), None)
    replies = spec["replies"] | (variant["replies"] if variant else {})
    told, parts = list(outcome.context), []
    if blocks(outcome.verdict) and event.can.block:
        parts.append("ask" if outcome.verdict == "ask" and event.can.ask else "deny")
    reasons = outcome.reasons or ["guard holds this call."]
    if notices and "notice" in replies:
        parts.append("notice")
    elif notices and event.can.context:
        told.insert(0, "Tell the user: " + "\n".join(notices))
    if told and event.can.context:
        parts.append("context")
    values = {
        "$event": event.name,
        "$reason": _fit("\n\n".join(reasons), _REASON_LIMIT),
        "$context": _fit("\n\n".join(told), event.can.context),
        "$notice": _fit("\n".join(notices), _REASON_LIMIT),
    }
    reply: Json = {}
    for part in parts:
        _fill(reply, replies[part], values)
    text = jsontext.dumps(reply) if reply else spec["no_opinion"]
    return text, spec["deny_status"] if "deny" in parts else 0


def render_failure(
    context: Context, spec: Json, payload: Any, event_name: str, outcome: Outcome
) -> tuple[str, int]:
    """The reply to an event that could not be read. One with no name is taken for a tool call."""
    try:
        sent = _sender(context, spec, payload)
    except GuardError:
        sent = Payload(spec, payload, context.env)
    name = prose(sent.field("event")) or event_name or judging_event(sent.spec)
    event = Event("other", agent=sent.spec["name"], cwd="", name=name)
    if variant := sent.choose(sent.spec["events"].get(name, [])):
        event.kind, event.can = variant["kind"], _abilities(sent, variant)
        event.can.ask = False  # what would make asking unsafe may be the part that is unreadable
    return render(context, spec, event, outcome)


def judging_event(spec: Json) -> str:
    """The agent's name for the event that comes before a tool."""
    events = spec["events"].items()
    return next((name for name, each in events for v in each if v["kind"] == "before_tool"), "")


def _fit(text: str, limit: int) -> str:
    """Cut from the middle, since a refusal ends with the way out."""
    if len(text) > limit > 0:
        mark, tail = "\n[...]\n", limit // 10
        text = text[: limit - tail - len(mark)] + mark + text[-tail:]
    # A strict reader rejects a lone surrogate, and then lets the call run.
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def _fill(reply: Json, template: Json, values: dict[str, str]) -> None:
    for key, value in template.items():
        if isinstance(value, dict):
            _fill(reply.setdefault(key, {}), value, values)
        elif isinstance(value, str) and value in values:
            earlier, text = reply.get(key), values[value]
            reply[key] = text if earlier in (None, text) else f"{earlier}\n{text}"
        else:
            reply[key] = value
