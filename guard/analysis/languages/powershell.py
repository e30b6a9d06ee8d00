"""A PowerShell command line, read as the shell pipeline that it resembles."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.core.model import Json


def run_words(command: Command, values: Json) -> str:
    text = " ".join(values["words"]).replace("\\", "/").replace("$env:", "$")
    text = re.sub(
        r"(?i)\(New-Object [\w.]*WebClient\)\.DownloadString\(([^()]*)\)", r"(irm \1)", text
    )
    # Brackets stand for the output of what they hold.
    text = re.sub(r"(?<![$\w])\(", "$(", text)
    return command.code(text, "shell")
