"""The Python API, for people who build agents. `guard` itself exports it."""

from guard.api.engine import Guard
from guard.api.results import Decision, Finding
from guard.core.errors import GuardError

__all__ = ["Decision", "Finding", "Guard", "GuardError"]
