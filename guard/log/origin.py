"""The fields that tell a team whose record this is, and of which repository."""

from __future__ import annotations

import os

from guard.host import files, identity, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.host.context import Context

_CONFIG_LIMIT = 1 << 20


def fields(context: Context, folder: object) -> dict[str, str]:
    found = {"user": identity.user(context), "host": identity.host(context)}
    if isinstance(folder, str) and os.path.isabs(folder) and (url := _remote(folder)):
        found["remote"] = without_credentials(url)
    return found


def _remote(folder: str) -> str:
    """The URL of `origin`, or else of the first remote. Git is not started for it."""
    try:
        root = paths.repository_root(folder)
        common = root and paths.git_common_dir(root)
        config = files.read_bytes(os.path.join(common, "config"), _CONFIG_LIMIT) if common else b""
    except (OSError, ValueError):
        return ""
    urls: dict[str, str] = {}
    section = ""
    for line in map(str.strip, files.decode(config).split("\n")):
        key, _, value = line.partition("=")
        if line.startswith("["):
            section = line[1:].partition("]")[0].strip()
        elif section.lower().startswith("remote ") and key.strip().lower() == "url":
            urls.setdefault(section[7:].strip(' "'), value.strip().strip('"'))
    return urls.get("origin") or next(iter(urls.values()), "")


def without_credentials(url: str) -> str:
    """A token can stand in for the user's name, or be in the query, so both go."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        return url.rpartition("@")[2] if ":" in url else url
    # A password may hold any of `/?#`, so the host is whatever follows the last `@`.
    rest = rest.rpartition("@")[2].partition("?")[0].partition("#")[0]
    return f"{scheme}://{rest}"
