"""What the vendors' API models say about the operations of their command lines."""

from __future__ import annotations

from guard.analysis import streams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.core.model import Json


def aws_credentials(command: Command, values: Json) -> str:
    """Print a credential if the operation's response holds one."""
    service, operation = [*values["command"], ""][:2]
    operations = command.analysis.catalog.grammar("@manual aws credentials") or {}
    if operation not in operations.get(service, "").split():
        return ""
    return streams.credential(command, {"what": f"a secret that AWS returns for {operation}"})
