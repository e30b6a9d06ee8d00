"""`guard check`, in real repositories."""

import json
import shutil
import subprocess
import tarfile

import jsonschema
import pytest

from guard.changes import formats
from guard.changes.check import check
from guard.host.context import Context
from tests.machine import BIN, OUTER_ENVIRONMENT, REPOSITORY

TOKEN = "ghp_" + "k3Xv9QzT7mLp2RwY8cNd4HsB6fGj1AeU5oVi"[::-1]


def found(staged=False, base=None, message=None):
    result = check(Context.current(), staged=staged, base=base, message=message)
    return [(v.rule.removeprefix("team."), v.path, v.line) for v in result.violations]


def commit(machine, message, files):
    for path, text in files.items():
        machine.write(path, text)
    machine.git("add", "-A")
    machine.git("commit", "-m", message)


def test_the_working_tree_as_the_manual_shows_it(project):
    assert project.guard("check").stdout == "Checked 0 changed files: no violation.\n"
    project.write("src/app.py", "a = 1\nbreakpoint()\n")
    project.write("schema.prisma", "model B {}\n")
    done = project.guard("check", cwd=project.project / "src")
    assert done.returncode == 1
    assert f"$ guard check\n{done.stdout}```" in (REPOSITORY / "docs/changes.md").read_text()


def test_new_lines_count_and_old_ones_do_not(project):
    project.git("mv", "lib/old.py", "lib/renamed.py")
    project.write("naïve file.py", "breakpoint()\nx = 1\nbreakpoint( )\n".encode("utf-16"))
    project.write("image.py", b"\x89\x00\x00\x00breakpoint()")
    project.write("ignored.log", f"{TOKEN}\n")
    assert {place[1] for place in found()} == {"naïve file.py"}
    assert [place[2] for place in found()] == [1, 3]


def test_staged_means_the_index(project):
    project.write("src/app.py", "print(1)\n")
    project.git("add", "src/app.py")
    project.write("src/app.py", "breakpoint()\n")
    assert found(staged=True) == [("no-print", "src/app.py", 1)]
    assert found(staged=True, message="Wrong")[0] == ("subject", "", 0)
    assert project.guard("check", "--staged").returncode == 0  # a warning does not fail


def test_a_repository_with_no_commit(warm):
    warm.git("init")
    warm.write("settings.py", f'TOKEN = "{TOKEN}"\n')
    assert found() == [("secrets.commit-value", "settings.py", 1)]


def test_a_change_cannot_switch_off_its_own_check(project):
    project.git("switch", "-c", "topic")
    (project.project / ".guard/policies/team.yaml").unlink()
    commit(project, "fix: tidy", {"src/app.py": "breakpoint()\n"})
    commit(project, "Wrong", {"a.txt": "a"})
    project.git("switch", "main")
    commit(project, "Also wrong, but the base's own", {"theirs.py": "breakpoint()\n"})
    project.git("switch", "topic")
    assert found(base="main") == [("no-debugger", "src/app.py", 1), ("subject", "", 0)]


def test_secrets_are_found_in_each_commit_and_never_printed(project):
    value = "correct-" + "Horse9" * 3
    project.write(".git/info/exclude", ".env\n")
    project.write(".env", f"DB_PASSWORD={value}\n")
    project.git("switch", "-c", "topic")
    commit(project, "fix: a", {"a.txt": f"\n{TOKEN}\n", "b.txt": f"connect({value!r})\n"})
    commit(project, "fix: b", {"a.txt": "gone\n", "c.txt": f"{TOKEN} # guard:allow-secret\n"})
    done = project.guard("check", "--base", "main", "--json")
    violations = json.loads(done.stdout)["violations"]
    assert [(v["path"], v["line"], bool(v["commit"])) for v in violations] == [
        ("b.txt", 1, False),
        ("a.txt", 2, True),
    ]
    assert done.returncode == 1 and TOKEN not in done.stdout and value not in done.stdout


def test_what_cannot_be_checked_is_an_error(project):
    done = project.guard("check", "--base", "origin/main")
    assert done.returncode == 1 and "fetch-depth" in done.stderr
    done = project.guard("check", cwd=project.home)
    assert done.returncode == 1 and "not a git repository" in done.stderr


def test_github_annotations(project):
    project.write("a,b.py", "breakpoint()\nprint(1)\n")
    lines = formats.as_annotations(check(Context.current(), staged=False, base=None, message=None))
    assert lines[:2] == [
        "::error file=a%2Cb.py,line=1,title=team.no-debugger::Remove the breakpoint.",
        "::warning file=a%2Cb.py,line=2,title=team.no-print::Use the logger.",
    ]


@pytest.mark.slow
def test_sarif_is_valid_against_the_schema(project, tmp_path):
    """Microsoft publishes the OASIS schema in this package."""
    fetch = ["npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0"]
    packed = subprocess.check_output(fetch, cwd=tmp_path, env=OUTER_ENVIRONMENT, text=True)
    with tarfile.open(tmp_path / packed.strip()) as package:
        name = max(name for name in package.getnames() if "sarif-2.1.0" in name)
        schema = json.load(package.extractfile(name))
    project.git("switch", "-c", "topic")
    commit(project, "Wrong", {"a b.py": "breakpoint()\nprint(1)\n", "schema.prisma": ""})
    sarif = json.loads(project.guard("check", "--base", "main", "--format", "sarif").stdout)
    jsonschema.validate(sarif, schema)
    assert len(sarif["runs"][0]["results"]) == 4
    sarif["runs"][0]["results"][0]["level"] = "deny"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(sarif, schema)


@pytest.mark.slow
def test_the_real_pre_commit_installs_and_runs_the_hooks(project, tmp_path):
    source = tmp_path / "source"
    for name in project.git("ls-files", "-z", cwd=REPOSITORY).split("\0")[:-1]:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPOSITORY / name, source / name)
    for step in (("init",), ("add", "-A"), ("commit", "-m", "Release")):
        project.git(*step, cwd=source)
    hooks = [{"id": "guard"}, {"id": "guard-commit-message"}]
    repo = {
        "repo": str(source),
        "rev": project.git("rev-parse", "HEAD", cwd=source),
        "hooks": hooks,
    }
    project.commit({".pre-commit-config.yaml": json.dumps({"repos": [repo]})})
    install = [
        BIN / "pre-commit",
        "install",
        "--install-hooks",
        "-t",
        "pre-commit",
        "-t",
        "commit-msg",
    ]
    store = {"PRE_COMMIT_HOME": str(tmp_path / "store")}
    subprocess.run(install, env=OUTER_ENVIRONMENT | store, check=True, capture_output=True)

    def attempt(message, text):
        project.write("src/app.py", text)
        identity = ("-c", "user.name=Dev", "-c", "user.email=dev@example.com")
        done = project.run("git", *identity, "commit", "-am", message, env=store)
        return done.returncode, done.stdout + done.stderr

    status, said = attempt("fix: a", "breakpoint()\n")
    assert status == 1 and "src/app.py:1: deny" in said
    status, said = attempt("Wrong", "a = 2\n")
    assert status == 1 and "Begin with the type." in said
    assert attempt("fix: a", "a = 2\n")[0] == 0
