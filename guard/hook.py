"""`guard-hook AGENT [EVENT]`: reads one event on stdin and answers it on stdout.

Some agents read a failing status as "block" and others as "carry on", so every failure is caught
here and put into the agent's own format.
"""

from __future__ import annotations

import gc
import os
import sys

from guard.core.errors import GuardError, describe
from guard.host import importer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_USAGE = "usage: guard-hook AGENT [EVENT]\nAn agent runs this; `guard install` sets that up."


def main() -> None:
    gc.disable()  # the process is over before a collection could pay off
    importer.install()
    status = _run(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    # All is written by now, and taking the interpreter apart would add a tenth to the time.
    os._exit(status)


def _run(arguments: list[str]) -> int:
    from guard.harness import registry
    from guard.host.context import EVENT_SECONDS, Context
    from guard.host.watchdog import Watchdog
    from guard.pipeline import exchange

    if not 1 <= len(arguments) <= 2 or arguments[0].startswith("-"):
        print(_USAGE, file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 1
    try:
        context = Context.current(EVENT_SECONDS)
        watchdog = Watchdog(context, armed=True)
        with watchdog:
            spec = registry.load_spec(context, arguments[0])
        event_name, hook = "".join(arguments[1:]), os.path.join(context.cwd, sys.argv[0])
        if event_name == "failed-command":  # from the trap that `harness.exit_trap` sets
            from guard.pipeline import failed_command

            failed_command.mask(context, watchdog, spec)
            return 0
        reply, status = exchange.answer(
            context, watchdog, spec, _read_payload, event_name, hook=hook
        )
    except Exception as error:
        print(f"guard: this call was not checked: {describe(error)}", file=sys.stderr)
        return 1
    sys.stdout.write(reply)
    return status


def _read_payload() -> Any:
    from guard.host import jsontext

    text = sys.stdin.buffer.read().decode(errors="replace") if sys.stdin else ""
    if not text.strip():
        raise GuardError("the event is empty")
    try:
        return jsontext.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise GuardError(f"the event is not JSON ({error})") from None
