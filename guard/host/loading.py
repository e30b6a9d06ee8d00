"""Loads code as late and as narrowly as possible, since imports are most of a hook's cost."""

from __future__ import annotations

import sys
from _frozen_importlib_external import PathFinder  # importlib.machinery, already loaded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def function(name: str) -> Any:
    """The function with this dotted name. Its module is imported now, if it has not been."""
    module, _, attribute = name.rpartition(".")
    __import__(module)
    return getattr(sys.modules[module], attribute)


def binding(package: str) -> Any:
    """`package._binding`, or the package itself if it is loaded already or laid out otherwise.

    The tree-sitter packages import `typing` and `importlib.resources`, which together cost twice
    as much as starting Python. Their compiled modules need neither.
    """
    outer = None if package in sys.modules else PathFinder.find_spec(package)
    folders = outer.submodule_search_locations if outer else None
    spec = PathFinder.find_spec(f"{package}._binding", folders) if folders else None
    if spec and spec.loader and (module := spec.loader.create_module(spec)):
        spec.loader.exec_module(module)
        return module
    return __import__(package)
