"""How much of a call is analysed. Past any of these the answer is `ask`."""

from __future__ import annotations

import time

from guard.core.errors import LimitReached

SIZE = 4_000_000  # characters in a command, a script or one expanded word
DEPTH = 48  # substitutions, groups, wrappers and scripts inside one another
WORDS = 50_000  # words that one command expands to
SECONDS = 4.0  # for finding the effects
RULE_SECONDS = 6.0  # for testing the rules: a short glob can stand for thousands of effects


class Budget:
    """Counts nesting and time. `with budget:` goes one level deeper."""

    def __init__(self, deadline: float = float("inf"), seconds: float | None = None) -> None:
        self._seconds = SECONDS if seconds is None else seconds
        self._depth = 0
        self._deadline = deadline
        self._step_ends = time.monotonic() + self._seconds

    def check_time(self) -> None:
        now = time.monotonic()
        if now > self._deadline:
            raise LimitReached("guard ran out of time")
        if now > self._step_ends:
            raise LimitReached(f"checking it took over {self._seconds:g} seconds")

    def __enter__(self) -> None:
        if self._depth >= DEPTH:
            raise LimitReached(f"it nests more than {DEPTH} levels deep")
        self.check_time()
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1


def check_size(characters: int) -> None:
    if characters > SIZE:
        raise LimitReached(f"it holds more than {SIZE:,} characters")


def check_words(count: int) -> None:
    if count > WORDS:
        raise LimitReached(f"it expands to more than {WORDS:,} words")
