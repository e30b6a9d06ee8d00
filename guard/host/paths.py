"""Where guard's files are."""

from __future__ import annotations

import os

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
PROJECT_FOLDER = ".guard"


def home() -> str:
    return os.path.normpath(os.path.expanduser("~"))


def _xdg(variable: str, default: str) -> str:
    base = os.environ.get(variable, "")
    return os.path.join(base if os.path.isabs(base) else os.path.join(home(), default), "guard")


def config_dir() -> str:
    return _xdg("XDG_CONFIG_HOME", ".config")


def data_dir() -> str:
    return _xdg("XDG_DATA_HOME", ".local/share")


def state_dir() -> str:
    return _xdg("XDG_STATE_HOME", ".local/state")


def cache_dir() -> str:
    return _xdg("XDG_CACHE_HOME", ".cache")


def trust_file() -> str:
    return os.path.join(state_dir(), "trusted.json")


def bundled(folder: str) -> str:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    inside = os.path.join(PACKAGE, folder)
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(PACKAGE), folder)


def working_dir() -> str:
    """The current directory, even if it has been deleted."""
    try:
        return os.getcwd()
    except OSError:
        return os.environ.get("PWD") or home()


def project_root(cwd: str) -> str:
    """The top of the repository around `cwd`, else the nearest folder with `.guard`, else `cwd`."""
    marked, folder, user_home = "", cwd, home()
    while folder != user_home and folder != os.path.dirname(folder):
        if os.path.lexists(os.path.join(folder, ".git")):
            return folder
        if not marked and os.path.isdir(os.path.join(folder, PROJECT_FOLDER)):
            marked = folder
        folder = os.path.dirname(folder)
    return marked or cwd


def yaml_files(folder: str) -> list[str]:
    try:
        names = sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []
    wanted = (name for name in names if name.endswith((".yaml", ".yml")) and name[0] != ".")
    return [os.path.join(folder, name) for name in wanted]


def abbreviate(path: str) -> str:
    """`path` with the home folder written as `~`."""
    prefix = home()
    return "~" + path[len(prefix) :] if (path + "/").startswith(prefix + "/") else path
