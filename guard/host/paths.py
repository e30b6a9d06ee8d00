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


def repository_root(path: str) -> str:
    """The nearest folder, from `path` upwards, that has a `.git`. Nothing if there is none."""
    while not os.path.exists(os.path.join(path, ".git")):
        if path == os.path.dirname(path):
            return ""
        path = os.path.dirname(path)
    return path


def project_root(cwd: str) -> str:
    """The top of the repository around `cwd`, else the nearest folder with `.guard`, else `cwd`.

    A submodule with no `.guard` of its own belongs to a project around it that has one.
    """
    repository, marked, folder, user_home = "", "", cwd, home()
    while folder != user_home and folder != os.path.dirname(folder):
        git = os.path.join(folder, ".git")
        has_policy = os.path.isdir(os.path.join(folder, PROJECT_FOLDER))
        if os.path.lexists(git):
            if has_policy:
                return folder
            repository = repository or folder
            if os.path.isdir(git):
                break
        marked = marked or (folder if has_policy else "")
        folder = os.path.dirname(folder)
    return repository or marked or cwd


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
