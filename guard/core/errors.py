"""Failures that are told to the person as a sentence, never as a traceback."""

from __future__ import annotations


class GuardError(Exception):
    """Its text names the cause and, where there is one, the fix."""


class LimitReached(GuardError):
    """A call is too large, too deep or too slow to judge."""


class FactsUnavailable(GuardError):
    """Git or the disk did not answer, so what a call would destroy is not known."""


def describe(error: BaseException) -> str:
    if isinstance(error, GuardError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error}"
