"""Interrupts work that is past its deadline and has not noticed, such as a stuck system call."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` only adds enums, at some cost
import sys

from guard.core.errors import LimitReached

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.host.context import Context

# What a step still gets after the deadline, so that a refusal can be worded and logged.
_GRACE_SECONDS = 0.2

if sys.platform == "win32":
    import _thread
    import time

    _SIGNAL = _signal.SIGTERM  # which Windows itself never sends
    _due: list[float] = []

    def _set_timer(seconds: float) -> None:
        """There are no timer signals, so a thread acts as one. It cannot end a system call."""
        if not _due:
            _thread.start_new_thread(_watch, ())
        _due[:] = [time.monotonic() + seconds if seconds else float("inf")]

    def _watch() -> None:
        while True:
            time.sleep(_GRACE_SECONDS)
            if _due and time.monotonic() > _due[0]:
                _thread.interrupt_main(_SIGNAL)

else:
    _SIGNAL = _signal.SIGALRM

    def _set_timer(seconds: float) -> None:
        _signal.setitimer(_signal.ITIMER_REAL, seconds, _GRACE_SECONDS)


def _interrupt(*_: object) -> None:
    raise LimitReached("guard ran out of time")


class Watchdog:
    """`with watchdog:` raises `LimitReached` inside the block once the deadline has passed.

    It takes over a signal, so only a process that is guard's own has one that is `armed`.
    Elsewhere the deadline rests on each wait being limited by `Context.time_left`.
    """

    def __init__(self, context: Context, *, armed: bool = False) -> None:
        self._context = context
        self._armed = armed
        if armed:
            _signal.signal(_SIGNAL, _interrupt)

    def early(self, seconds: float) -> Watchdog:
        """One that leaves this much of the time for whatever follows."""
        return Watchdog(
            self._context.renewed(self._context.time_left() - seconds), armed=self._armed
        )

    def __enter__(self) -> None:
        if self._armed:
            # It repeats, since the first interruption may be taken for an ordinary failure.
            _set_timer(self._context.time_left() + _GRACE_SECONDS)

    def __exit__(self, *_: object) -> None:
        if self._armed:
            _set_timer(0)
