"""A pause, kept in a file of its own so that checking for one costs a single system call."""

from __future__ import annotations

import os
import time

from guard.core.model import rank
from guard.host import files, jsontext, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Finding

LONGEST = 4 * 3600


def is_self_protection(finding: Finding) -> bool:
    """No pause and no approval lifts these."""
    return finding.rule.startswith("self.") and finding.action == "deny"


class Pause:
    def __init__(self, until: float, everything: bool) -> None:
        self.until = until
        self.everything = everything

    def describe(self) -> str:
        lifted = "all but self-protection" if self.everything else "the gate and warnings"
        until = time.strftime("%H:%M", time.localtime(self.until))
        return f"paused until {until}, which lifts {lifted}. `guard resume` ends it."

    def lift(self, findings: list[Finding]) -> bool:
        """Turn the findings that the pause covers into `log`, and say whether there were any."""
        highest = rank("deny" if self.everything else "consult")
        lifted = [f for f in findings if rank("log") < rank(f.action) <= highest]
        lifted = [finding for finding in lifted if not is_self_protection(finding)]
        for finding in lifted:
            finding.action = "log"
        return bool(lifted)


def _path() -> str:
    return os.path.join(paths.state_dir(), "pause.json")


def current() -> Pause | None:
    """A file that is damaged, or that runs past the longest pause, is no pause."""
    try:
        stored = jsontext.loads(files.read_text(_path()))
        running = 0 < stored["until"] - time.time() <= LONGEST
        return Pause(stored["until"], stored["all"] is True) if running else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def begin(seconds: int, *, everything: bool) -> Pause:
    pause = Pause(time.time() + seconds, everything)
    stored = {"version": 1, "until": pause.until, "all": everything}
    files.write_atomic(_path(), jsontext.dumps(stored).encode())
    return pause


def end() -> bool:
    was_paused = current() is not None
    if os.path.lexists(_path()):
        os.unlink(_path())
    return was_paused
