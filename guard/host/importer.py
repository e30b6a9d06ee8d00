"""Imports guard's own modules straight from their bytecode.

An event needs some 90 small modules, and Python spends about as long looking for each as running
it. Whatever is not a current `.pyc` beside its source is left to the usual importers.
"""

from __future__ import annotations

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, ModuleType

_SUFFIX = f".{sys.implementation.cache_tag}.pyc"
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_LARGEST = 1 << 16


def install() -> None:
    if not sys.flags.optimize and not sys.pycache_prefix:
        sys.meta_path.insert(0, _Finder())


class _Loader(SourceFileLoader):
    code: CodeType

    def exec_module(self, module: ModuleType) -> None:
        exec(self.code, module.__dict__)


class _Finder:
    def find_spec(
        self, name: str, folders: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if not folders or not name.startswith("guard."):
            return None
        stem = name.rpartition(".")[2]
        package = f"{folders[0]}{os.sep}{stem}"
        return _spec(name, folders[0], stem) or _spec(name, package, "__init__")


def _spec(name: str, folder: str, stem: str) -> ModuleSpec | None:
    source = f"{folder}{os.sep}{stem}.py"
    cached = f"{folder}{os.sep}__pycache__{os.sep}{stem}{_SUFFIX}"
    try:
        status = os.stat(source)
        descriptor = os.open(cached, _READING)
        try:
            data = os.read(descriptor, _LARGEST)
        finally:
            os.close(descriptor)
        # PEP 552: no flags, and then the source's time and size.
        stamp = (int(status.st_mtime) << 32 | status.st_size << 64).to_bytes(12, "little")
        if data[:16] != MAGIC_NUMBER + stamp:
            return None
        code = marshal.loads(data[16:])
    except (OSError, EOFError, ValueError, OverflowError):
        return None
    loader = _Loader(name, source)
    loader.code = code
    spec = ModuleSpec(name, loader, origin=source)
    spec.has_location, spec.cached = True, cached
    if stem == "__init__":
        spec.submodule_search_locations = [folder]
    return spec
