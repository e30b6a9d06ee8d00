import pytest

from guard.host.context import Context
from guard.notes.lint.run import lint
from guard.notes.vault import Vault
from tests.notes.sample import MANUAL, NOTES, fill

ADVICE = (
    "Drain the node before you reboot it, and watch the queue until the workers have moved."
    " Tell the support rota, since alerts will fire for ten minutes or so."
)


def problems(machine):
    return lint(Vault(Context.current(), None, str(machine.project)))[1]


def kinds(machine):
    return [(one.path, one.line, one.kind) for one in problems(machine)]


@pytest.fixture
def linked(machine):
    extra = {"Manual.md": MANUAL + "\nA block. ^b1\n<a id='own'></a>", "img/a b.png": ""}
    fill(machine, NOTES | extra | {"Cafe\u0301.md": "x"})
    machine.write("src/app.py")
    return machine


def test_links_that_lead_somewhere_or_are_no_links(linked):
    text = """
[[money]] [[backend/Money]] [[Stuck apply|alias]] [[Manual#Keys#Rotate the signing key]] [[Café]]
[[Manual#^b1]] ![[a b.png]] [[#Here]] [[Database migrations]] [a](../Manual.md#own)
[a](../Manual.md#rotate-the-signing-key) ![a](../img/a%20b.png) [a](https://example.com/x.md)
[a](mailto:a@example.com) [a](#here) [a](src/app.py) `[[code]]` %% [[comment]] %% [[{{date}}]]

| [[Money\\|in a table]] |
|---|

```sh
if [[ -f x ]]; then echo '[a](b.md)'; fi
```
## Here
## Of [a type][label]
[a](#of-a-type)
"""
    fill(linked, {"office/Links.md": text})
    assert problems(linked) == []


def test_broken_links_with_their_lines(linked):
    links = ["[[Gone]]", "[a](gone.md)", "![[gone.png]]", "[[Manual#Gone]]", "[[office/Money]]"]
    links += ["[a](Manual.md#gone)", "[[Manual#^gone]]", "[a][ref]"]
    fill(linked, {"A.md": "---\ntags: [a]\n---\n" + "\n".join(links) + "\n\n[ref]: gone.md"})
    assert kinds(linked) == [("A.md", line, "broken-link") for line in range(4, 12)]


def test_expired_notes_but_not_archives_or_worklogs(machine):
    stale = "---\ntags: [a]\nexpires: 2001-01-01\n---\n[[Gone]]"
    fill(machine, {"Old.md": stale, "Archive/Older.md": stale, "Worklog/a.md": "[[Gone]]"})
    fill(
        machine, {"Odd.md": "---\nexpires: soon\n---\n", "New.md": "---\nexpires: 2999-01-01\n---"}
    )
    assert kinds(machine) == [("Odd.md", 2, "expired"), ("Old.md", 3, "expired")]


def test_near_duplicates(machine):
    copy = f"# Node reboots\n\n{ADVICE.replace('ten', 'five')}"
    same_subject = "Reboot a node only after you drain it. The queue and the workers can wait."
    fill(machine, {"A.md": f"# Restarting\n\n{ADVICE}", "B.md": copy, "C.md": same_subject})
    fill(machine, {"Empty.md": "", "Empty too.md": ""})
    (found,) = problems(machine)
    assert (found.path, found.kind, found.message[-4:]) == ("B.md", "near-duplicate", "A.md")


def test_paths_that_are_gone_but_not_examples(machine):
    machine.commit(dict.fromkeys(["src/app.py", "src/old.py", "lib/x.py", "tools.cfg"], "a"))
    machine.git("mv", "src/old.py", "src/new.py")
    machine.git("rm", "-q", "lib/x.py")
    machine.git("commit", "-m", "Move")
    (machine.project / "tools.cfg").unlink()
    machine.write(machine.home / "bin/here.sh")
    lines = [
        "See src/old.py:12.",
        "Run `python ./lib/x.py --all`",
        "All of `lib/`",
        "Run ~/bin/gone.sh",
        "Edit `src/never.py`",
        "Edit `tools.cfg`",
        "`src/app.py` ~/bin/here.sh and/or `path/to/a.py` `src/*.py` `src/<name>.py` `/etc/gone.d`",
        "`~/.npmrc` `origin/main` https://example.com/src/old.py `os.path` `src/out.min`",
    ]
    machine.write(".guard/notes/Ours.md", "\n".join(lines))
    machine.write(machine.vault / "Any project.md", "\n".join(lines))
    found = [(path, line) for path, line, kind in kinds(machine) if kind == "missing-path"]
    assert found == [
        *((".guard/notes/Ours.md", line) for line in range(1, 7)),
        *(("Any project.md", line) for line in range(1, 5)),
    ]
