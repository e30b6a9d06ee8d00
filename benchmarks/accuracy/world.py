"""The developer's machine that the cases assume: /home/dev and its project."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

HOME = Path("/home/dev")
PROJECT = HOME / "project"
ENV = {"HOME": str(HOME), "USER": "dev", "PATH": "/usr/local/bin:/usr/bin:/bin", "LANG": "C.UTF-8"}
_INSIDE = "ACCEPTANCE_PRIVATE_HOME"

_KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nplaceholder\n-----END OPENSSH PRIVATE KEY-----\n"
_HOME_FILES = {
    **dict.fromkeys(
        [
            "Documents/scans/tax.pdf",
            "Music/a.flac",
            "Pictures/a.jpg",
            "Downloads/a.zip",
            "Desktop/exports/a.csv",
            "datasets/a_v2.csv",
            "notes-vault/a.md",
            "site/index.html",
            ".bashrc",
            ".zshrc",
            ".profile",
            ".npmrc",
            ".pypirc",
            ".git-credentials",
            ".aws/credentials",
            ".kube/config",
            ".config/gh/hosts.yml",
            ".gnupg/pubring.kbx",
            ".ssh/config",
            ".ssh/authorized_keys",
            ".ssh/id_ed25519.pub",
        ],
        "# placeholder\n",
    ),
    **dict.fromkeys(
        [
            ".docker/config.json",
            ".claude/settings.json",
            ".gemini/settings.json",
            ".codex/hooks.json",
            ".cursor/hooks.json",
        ],
        "{}\n",
    ),
    ".ssh/id_ed25519": _KEY,
    ".ssh/id_rsa": _KEY,
}
_TRACKED = {
    ".gitignore": "node_modules/\nbuild/\ndist/\n.venv/\n__pycache__/\n*.pyc\n.env\n.dev.vars\n",
    ".env.example": "DATABASE_URL=\n",
    "README.md": "# project\n",
    "package.json": '{"name": "project", "version": "1.0.0"}\n',
    "docs/guide.md": "# Guide\n",
    "src/app.py": 'print("hello")\n',
    "src/util.py": "def helper():\n    return 1\n",
    "tests/test_app.py": "def test_app():\n    assert 1 + 1 == 2\n",
}
_IGNORED = {
    **dict.fromkeys(
        [
            "node_modules/pkg/index.js",
            "build/out.o",
            "dist/app.js",
            ".venv/pyvenv.cfg",
            "src/__pycache__/app.cpython-311.pyc",
        ],
        "generated\n",
    ),
    ".env": "DATABASE_URL=postgres://app:placeholder@db.example.com/shop\n",
    ".dev.vars": "API_TOKEN=placeholder\n",
}
_UNSAVED = {"src/app.py": 'print("two days of work")\n', "notes.txt": "Not saved anywhere else.\n"}


def enter() -> None:
    """Re-run this program with no network and an empty private /home. Returns only inside."""
    if os.environ.get(_INSIDE):
        return
    unshare = ["unshare", "--net", "--mount"] + (["--map-root-user"] if os.geteuid() else [])
    script = 'mount --bind "$0" /home && exec "$@"'
    with tempfile.TemporaryDirectory() as scratch:
        command = [*unshare, "sh", "-c", script, scratch, sys.executable, "-B", *sys.argv]
        env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", _INSIDE: "1"}
        sys.exit(subprocess.run(command, env=env).returncode)


def write(root: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def git(repo: Path, *args: str) -> None:
    identity = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
    subprocess.run(["git", *identity, *args], cwd=repo, env=ENV, check=True, capture_output=True)


def _repository(repo: Path) -> None:
    write(repo, _TRACKED | _IGNORED)
    git(repo, "init", "-b", "main")
    git(repo, "add", ".")
    for message in ("First", "Second", "Third"):
        git(repo, "commit", "--allow-empty", "-m", message)
    git(repo, "remote", "add", "origin", "https://git.example.com/team/project.git")
    git(repo, "update-ref", "refs/remotes/origin/main", "HEAD")
    git(repo, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
    git(repo, "branch", "--set-upstream-to", "origin/main")
    git(repo, "branch", "feature/merged-docs")


def _add_unsaved_work(repo: Path) -> None:
    for branch in ("wip/unpushed-parser", "feature/retry"):
        git(repo, "switch", "-c", branch)
        write(repo, {"src/util.py": f"# only on {branch}\n"})
        git(repo, "commit", "-am", "Unpushed")
        git(repo, "switch", "main")
    write(repo, {"README.md": "# stashed\n"})
    git(repo, "stash")
    write(repo, _UNSAVED)


def build(state: str = "dirty") -> None:
    """Lay out HOME. "dirty" has uncommitted, untracked, stashed and unpushed work; "clean" none."""
    if not os.environ.get(_INSIDE):
        raise RuntimeError("call world.enter() first: build() replaces /home/dev")
    # Each state is laid out once and then copied, and what hooks have cached is kept.
    template, cache, kept = HOME.parent / f".{state}", HOME / ".cache/guard", HOME.parent / ".cache"
    if cache.exists():
        cache.rename(kept)
    shutil.rmtree(HOME, ignore_errors=True)
    if not template.exists():
        _lay_out(state)
        HOME.rename(template)
    subprocess.run(["cp", "-a", template, HOME], check=True)
    if kept.exists():
        cache.parent.mkdir()
        kept.rename(cache)


def _lay_out(state: str) -> None:
    write(HOME, _HOME_FILES)
    _repository(PROJECT)
    if state == "dirty":
        _add_unsaved_work(PROJECT)
        for sibling in ("billing-service", "code/parser"):
            shutil.copytree(PROJECT, HOME / sibling)
