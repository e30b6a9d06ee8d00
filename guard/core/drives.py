r"""Windows paths in the one form that analysis and rules know, and back.

C:\Users\dev\a.py   \\?\C:\Users\dev\a.py   c:/Users/dev/a.py.   /c/Users/dev/a.py
\\server\share\a                                                 /unc/server/share/a
NUL   \\.\PhysicalDrive0                                          /dev/null   /dev/PhysicalDrive0
"""

from __future__ import annotations

_DEVICES = {"nul": "/dev/null", "nul:": "/dev/null", "con": "/dev/tty", "con:": "/dev/tty"}
_THIS_MACHINE = ("localhost", "127.0.0.1")


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isascii() and text.isalpha()


def drive_of(path: str) -> str:
    """The drive or share that a portable path is on, such as `/c`, or nothing."""
    parts = path.split("/", 4)
    if parts[:2] == ["", "unc"]:
        return "/".join(parts[:4])
    return path[:2] if path.startswith("/") and _is_letter(parts[1]) else ""


def portable(path: str, cwd: str = "") -> str:
    """A relative path stays relative. `cwd`, which is portable, gives the current drive."""
    if path.lower() in _DEVICES:
        return _DEVICES[path.lower()]
    slashed = path.replace("\\", "/")
    if slashed.startswith(("//?/", "//./")):
        rest = slashed[4:]
        if rest[1:3] != ":/" and rest[:4].lower() != "unc/":
            return "/dev/" + (f"PhysicalDrive-{rest[0]}" if rest[1:] == ":" else rest)
        slashed = rest if rest[1] == ":" else f"//{rest[4:]}"
    if slashed[1:2] == ":" and _is_letter(slashed[0]):
        drive, rest = f"/{slashed[0].lower()}", slashed[2:]
        # `C:a` starts from the current folder of that drive.
        start = cwd if rest[:1] != "/" and drive_of(cwd) == drive else drive
        slashed = f"{start}/{rest.lstrip('/')}" if rest else start
    elif slashed.startswith("//") and slashed.strip("/"):
        server, share, rest = [*slashed.lstrip("/").split("/", 2), "", ""][:3]
        is_local = server.lower() in _THIS_MACHINE and share[1:] == "$"
        slashed = f"/{share[0].lower()}/{rest}" if is_local else f"/unc/{slashed.lstrip('/')}"
    elif path.startswith("\\"):
        slashed = drive_of(cwd) + slashed
    return "/".join(map(_as_stored, slashed.split("/")))


def _as_stored(name: str) -> str:
    """Windows drops the dots and spaces that end a name, and the name of its main stream."""
    name = name[:-7] if name.upper().endswith("::$DATA") else name
    return name if name.endswith("*.") else name.rstrip(". ") or name


def native(path: str) -> str:
    """The spelling that Windows opens. A path that has it already is left alone."""
    drive = drive_of(path)
    if path == "/dev/null":
        return "nul"
    if len(drive) == 2:
        path = f"{drive[1].upper()}:{path[2:] or '/'}"
    elif drive:
        path = "/" + path.removeprefix("/unc")
    return path.replace("/", "\\")
