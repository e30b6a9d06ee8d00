"""Who is at this machine, and what it is called."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.host.context import Context


def user(context: Context) -> str:
    """By the account where there is one, since anyone can set a variable."""
    if sys.platform == "win32":
        return context.env.get("USERNAME", "")
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        return context.env.get("USER") or str(os.getuid())


def host(context: Context) -> str:
    if sys.platform == "win32":
        return context.env.get("COMPUTERNAME", "")
    return os.uname().nodename
