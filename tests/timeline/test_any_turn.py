"""Whatever a turn does, through programs that guard cannot read, `guard undo --turn` takes it back.

More seeds: `GUARD_TEST_SEEDS=500 pytest -m slow tests/timeline/test_any_turn.py`.
"""

import os
import random
import shutil
import stat

import pytest

from guard.timeline import look
from tests.machine import OUTER_ENVIRONMENT
from tests.timeline.agent import Agent, index, tree, undo, undo_json

SEEDS = int(OUTER_ENVIRONMENT.get("GUARD_TEST_SEEDS", 24))
NAMES = [
    "a.py",
    "b.txt",
    "c",
    "d e",
    "src",
    "lib",
    "data",
    "tmp",
    ".env",
    "-x",
    "n\nl",
    "caf\udce9",
    "é*",
]
GIT = [
    "add -A", "add -f -- PATH", "add -N -- PATH", "commit -m x", "commit -am x",
    "commit --amend -m y", "reset --hard", "reset --hard HEAD~", "reset --soft HEAD~",
    "reset HEAD~", "reset -- PATH", "checkout -- .", "checkout -f other", "checkout -f main",
    "checkout --detach", "checkout other -- PATH", "checkout --orphan fresh", "clean -fd",
    "clean -ffdx", "stash", "stash -u", "stash pop", "stash clear", "rm -rf -- PATH",
    "rm -r --cached -- PATH", "mv -f -- PATH moved", "merge other", "merge --abort",
    "update-index --assume-unchanged -- PATH", "update-index --skip-worktree -- PATH",
    "update-index --no-skip-worktree -- PATH", "update-index --chmod=+x -- PATH", "gc --prune=now",
]  # fmt: skip


class Chaos:
    """Random changes, all inside the test's own project."""

    def __init__(self, machine, seed, *, has_git):
        self.machine, self.random, self.has_git = machine, random.Random(seed), has_git
        self.repositories = [machine.project]

    def existing(self):
        paths = [self.machine.project / p for p in sorted(tree(self.machine.project))]
        return self.random.choice([p for p in paths if p.name != ".git"] or [self.fresh()])

    def fresh(self):
        path = self.machine.project
        for name in self.random.choices(NAMES, k=self.random.randint(1, 3)):
            if path.is_symlink() or path.is_file():
                path.unlink()
            path.mkdir(exist_ok=True)
            path /= name
        return path

    def content(self):
        size = self.random.choice([0, 5, 5, 5, 200, 300_000])
        return self.random.choice([self.random.randbytes(size), b"same\n", b"one\r\ntwo\r\n"])

    def remove(self, path):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
        return path

    def create(self):
        self.remove(self.fresh()).write_bytes(self.content())

    def rewrite(self):
        """In place, and with the size and date that it had."""
        path = self.existing()
        if path.is_file() and not path.is_symlink():
            before = path.stat()
            path.chmod(before.st_mode | 0o200)
            path.write_bytes(self.random.randbytes(before.st_size or 3))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def delete(self):
        self.remove(self.existing())

    def link(self):
        self.remove(self.fresh()).symlink_to(self.random.choice(NAMES))

    def folder(self):
        self.remove(self.fresh()).mkdir()

    def chmod(self):
        path = self.existing()
        if path.exists() and not path.is_symlink():
            modes = [0o700, 0o755, 0o775] if path.is_dir() else [0o400, 0o600, 0o644, 0o755]
            path.chmod(self.random.choice(modes))

    def move(self):
        source, target = self.existing(), self.fresh()
        is_apart = not (target.is_relative_to(source) or source.is_relative_to(target))
        if is_apart and os.path.lexists(source) and source.resolve().parent == source.parent:
            source.rename(self.remove(target))

    def git(self, command=None):
        root = self.random.choice(self.repositories)
        if (root / ".git").exists():
            path = os.path.relpath(self.existing(), root)
            words = [
                path if w == "PATH" else w for w in (command or self.random.choice(GIT)).split()
            ]
            identity = ["-c", "user.name=D", "-c", "user.email=d@example.com"]
            self.machine.run("git", "--literal-pathspecs", *identity, *words, cwd=root)

    def act(self, times):
        actions = [self.create, self.create, self.rewrite, self.rewrite, self.delete, self.link]
        actions += [self.folder, self.chmod, self.move, *[self.git] * 6 * self.has_git]
        for action in self.random.choices(actions, k=times):
            action()


def build(machine, seed):
    chaos = Chaos(machine, seed, has_git=seed % 8 != 7)
    if chaos.has_git:
        machine.commit({".gitignore": ".env\ndata/\ntmp/\n", "a.py": "1\n", "src/b.txt": "2\n"})
        for branch in ("other", "main"):
            machine.git("checkout", "-B", branch)
            for _ in range(4):
                chaos.create()
            chaos.git("add -A")
            chaos.git("commit -m x")
    if seed % 4 == 1:
        machine.git("clone", ".", "../library")
        machine.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "module")
        machine.git("clone", "../library", "nested")
        chaos.repositories += [machine.project / "module", machine.project / "nested"]
    chaos.act(12)
    return chaos


def state(chaos):
    roots = [root for root in chaos.repositories if (root / ".git").exists()]
    return tree(chaos.machine.project), [index(chaos.machine, root) for root in roots]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, SEEDS))]
)
def test_a_turn_is_taken_back_byte_for_byte(warm, seed, monkeypatch):
    if seed % 3 == 2:  # as in a large project, with a background job that never gets to run
        monkeypatch.setattr(look, "SMALL_PROJECT", 0)
        monkeypatch.setattr(look, "in_background", lambda timeline: None)
    chaos, agent = build(warm, seed), Agent(warm)
    for turn in range(2):
        agent.prompt()
        before = state(chaos)
        agent.runs(lambda: warm.write(f"turn{turn}", "new\n"))  # noqa: B023
        for _ in range(chaos.random.randint(1, 4)):
            agent.runs(lambda: chaos.act(chaos.random.randint(1, 4)))
        if seed % 2:
            agent.stop()
        if (after := state(chaos)) == before:
            continue  # its own operations took it back
        result = undo_json("--turn")
        assert (result["left"], state(chaos)) == ([], before)
        if chaos.random.random() < 0.5:
            undo(result["undo"])
            assert state(chaos) == after
        chaos.act(3)
    assert stat.S_IMODE(warm.state.stat().st_mode) == 0o700
