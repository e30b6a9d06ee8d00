"""Which files of a folder hold secrets. This is loaded only when a folder has changed."""

from __future__ import annotations

import os
import posixpath

from guard.core.path_patterns import PathPatterns
from guard.core.wildcards import is_glob, starred
from guard.host.paths import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.core.policy import Policy

_NEVER_ENTERED = (".git", ".hg", ".svn", "site-packages")


class Lister:
    def __init__(self, policy: Policy, home: str) -> None:
        secret = [*policy.patterns("secret_files"), *policy.patterns("env_files")]
        sources = policy.patterns("secret_sources")
        places = {"~": home, "{project}": policy.project}
        self._home = home
        self._wanted = [p for p in secret + sources if not p.startswith(("!", "$"))]
        self._secret = PathPatterns(secret, places)
        self._sources = PathPatterns(sources, places)
        self._needles = {_needle(pattern) for pattern in self._wanted}
        skipped = [p[:-1] for p in policy.patterns("rebuildable") if p.endswith("/")]
        self._skipped = {*_NEVER_ENTERED, *skipped}
        self._skipped_globs = list(filter(is_glob, skipped))

    def home_folders(self) -> list[str]:
        """The home folder is not searched. These are the parts of it that the patterns name."""
        named = (p.partition("/")[2] for p in self._wanted if p.startswith(("~/", "**/")))
        found = {self._home}
        for path in (posixpath.join(self._home, name) for name in named):
            is_file = (
                is_glob(path) or "." in posixpath.basename(path)[1:] or os.path.isfile(native(path))
            )
            found |= {posixpath.dirname(path)} | (set() if is_file else {path})
        return sorted(folder for folder in found if not is_glob(folder))

    def read(self, folder: str) -> tuple[list[str], dict[str, bool]]:
        """The folders to go on to, and the `sources` among the files."""
        folders, names = [], []
        try:
            with os.scandir(native(folder)) as listing:
                for entry in listing:
                    if not entry.is_dir(follow_symlinks=False):
                        names.append(entry.name)
                    elif not self._is_skipped(entry.name):
                        folders.append(entry.name)
        except OSError:
            pass
        if "pyvenv.cfg" in names:
            return [], {}
        prefix = folder.rstrip("/") + "/"
        files = self.sources(prefix + name for name in self._candidates(prefix, names))
        files = {path: is_whole for path, is_whole in files.items() if os.path.isfile(native(path))}
        return [prefix + name for name in sorted(folders)], files

    def sources(self, paths: Iterable[str]) -> dict[str, bool]:
        """Those that hold secrets: True if the file is secret as a whole, False if in part."""
        whole = ((path, self._secret.matches(path)) for path in paths)
        return {path: secret for path, secret in whole if secret or self._sources.matches(path)}

    def _is_skipped(self, name: str) -> bool:
        return name in self._skipped or any(starred(glob, name) for glob in self._skipped_globs)

    def _candidates(self, prefix: str, names: list[str]) -> list[str]:
        """Matching every name against every pattern would take seconds in a large project."""
        if self._secret.matches(f"{prefix}\0") or self._sources.matches(f"{prefix}\0"):
            return sorted(names)
        everything = "\n".join(names).lower()
        needles = [needle for needle in self._needles if needle in everything]
        return sorted({name for needle in needles for name in names if needle in name.lower()})


def _needle(pattern: str) -> str:
    """Text that the name of a matching file holds. A pattern for a whole folder needs none."""
    name = posixpath.basename(pattern).lower().partition("[")[0]
    return max(name.replace("?", "*").split("*"), key=len) or ("" if "*." in pattern else "\0")
