"""`guard-hook AGENT [EVENT]`: reads one event on stdin and answers it on stdout.

Some agents read a failing status as "block" and others as "carry on", so every failure is caught
here and put into the agent's own format.
"""

from __future__ import annotations

import gc
import os
import sys

from guard.core.errors import GuardError, describe
from guard.core.model import Outcome
from guard.harness import adapter, registry
from guard.host import clock, jsontext, paths
from guard.pipeline import runner
from guard.policy.loading import load_policy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from guard.core.model import Json

_USAGE = "usage: guard-hook AGENT [EVENT]\nAn agent runs this; `guard install` sets that up."


def main() -> None:
    gc.disable()  # the process is over before a collection could pay off
    status = _run(sys.argv[1:], clock.before_now())
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    # All is written by now, and taking the interpreter apart would add a tenth to the time.
    os._exit(status)


def _run(arguments: list[str], now: float) -> int:
    if not 1 <= len(arguments) <= 2 or arguments[0].startswith("-"):
        print(_USAGE, file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 1
    try:
        spec = registry.load_spec(arguments[0])
        reply, status = _answer(spec, "".join(arguments[1:]), now)
    except Exception as error:
        print(f"guard: this call was not checked: {describe(error)}", file=sys.stderr)
        return 1
    sys.stdout.write(reply)
    return status


def _answer(spec: Json, event_name: str, now: float) -> tuple[str, int]:
    payload = None
    try:
        payload = _read_payload()
        event = adapter.read_event(spec, payload, event_name)
        # GUARD_NESTED marks an agent that guard itself started. Its tool calls are still judged.
        if event.kind == "other" or (os.environ.get("GUARD_NESTED") and not event.call):
            return adapter.render(spec, event, Outcome())
        return adapter.render(spec, event, runner.process(event, load_policy(event.cwd), now))
    except Exception as error:
        return adapter.render_failure(spec, payload, event_name, _failure(spec["name"], error))


def _read_payload() -> Any:
    text = sys.stdin.buffer.read().decode(errors="replace") if sys.stdin else ""
    if not text.strip():
        raise GuardError("the event is empty")
    try:
        return jsontext.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise GuardError(f"the event is not JSON ({error})") from None


def _failure(agent: str, error: Exception) -> Outcome:
    from guard.log import writer
    from guard.session.judging import report_failure

    outcome, cwd = Outcome(), paths.working_dir()
    try:
        on_error = load_policy(cwd).settings["on_error"]
    except Exception:
        on_error = "pass"
    notice = report_failure(outcome, error, on_error)
    try:
        writer.append("error", agent=agent, cwd=cwd, stage="hook", message=notice)
    except Exception as failure:
        outcome.notices.append(f"guard: the log cannot be written: {describe(failure)}")
    return outcome
