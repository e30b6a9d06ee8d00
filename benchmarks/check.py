"""How `guard check --base` grows with the size of a diff.

python benchmarks/check.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN = Path(sys.executable).parent
SIZES = (1, 500, 5_000, 10_000)
RULES = r"""
rules:
  - {id: a, action: deny, message: m, when: {effect: change, added: {regex: 'breakpoint\('}}}
  - {id: b, action: warn, message: m, when: {effect: change, path: "*.py", lines: {over: 400}}}
  - {id: c, action: deny, message: m, when: {effect: finish, changed: schema.prisma}}
  - {id: d, action: deny, message: m, when: {effect: git.commit, subject: {not: "fix: *"}}}
"""


def commit(run, project, size, version):
    """Files of 100 lines. A version changes ten of each, and breaks a rule in one file of 100."""
    for number in range(size):
        lines = [f"value_{n} = compute({number}, {version * (n % 10 == 0)})" for n in range(100)]
        lines += ["breakpoint()"] * (version and number % 100 == 0)
        path = project / f"src/part{number % 100}/module{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n")
    run("git", "add", "-A")
    run("git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "fix: it")


def seconds_for(size, home):
    project = home / "project"
    (project / ".guard/policies").mkdir(parents=True)
    (project / ".guard/policies/team.yaml").write_text(RULES)

    def run(*argv):
        env = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
        return subprocess.run(argv, cwd=project, env=env, capture_output=True, text=True).stdout

    run("git", "init")
    for version in (0, 1):
        commit(run, project, size, version)
    times = []
    for _ in range(3):
        began = time.perf_counter()
        said = run(BIN / "guard", "check", "--base", "HEAD~1")
        times.append(time.perf_counter() - began)
        assert said.count("[a]") == -(-size // 100), said
    return min(times)


def main():
    times = {}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as home:
            times[size] = seconds_for(size, Path(home))
        each = (times[size] - times[SIZES[0]]) / size * 1000
        ratio = times[size] / times[SIZES[0]]
        print(
            f"{size:>6,} files  {times[size]:6.2f} s  {ratio:5.1f}x one file  {each:.2f} ms a file"
        )


if __name__ == "__main__":
    main()
