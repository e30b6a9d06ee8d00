import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from guard.core.errors import GuardError
from guard.host import files
from guard.host.context import Context
from guard.notes import writing
from guard.notes.note import Note
from guard.notes.vault import Vault
from guard.notes.writing import add_note, append_section, path_for


@pytest.fixture
def vault(machine):
    return Vault(Context.current(), None, str(machine.project))


def test_a_new_note(machine, vault):
    path = add_note(vault, "../CI: a/b?", "Use token=abcdef123456", tags=["ci"], project=True)
    assert path == str(machine.project / ".guard/notes/CI a b.md")
    note = Note.read(path, "")
    assert (note.title, note.tags) == ("../CI: a/b?", ["ci"])
    assert note.body.endswith("Use token=[masked]\n")
    assert os.listdir(os.path.dirname(path)) == ["CI a b.md"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_adding_keeps_every_byte_and_the_style_of_the_note(machine, vault, encoding):
    note = machine.write(machine.vault / "Café.md", "Déjà\r\nvu".encode(encoding))
    for _ in range(2):
        append_section(Context.current(), path_for(vault, "Café"), "More", "Voilà")
    assert note.read_bytes() == "Déjà\r\nvu\r\n\r\n## More\r\n\r\nVoilà\r\n".encode(encoding)


def test_parallel_writers_lose_nothing(vault):
    with ThreadPoolExecutor(8) as pool:
        (path,) = set(pool.map(lambda n: add_note(vault, "Log", f"entry {n}"), range(16)))
    lines = [line for line in Path(path).read_text().splitlines() if line]
    assert sorted(lines) == sorted(["# Log", *(f"entry {n}" for n in range(16))])


def test_an_editor_that_saves_meanwhile_loses_nothing(machine, vault, monkeypatch):
    note = machine.write(machine.vault / "Log.md", "first\n")
    style = writing._in_the_style_of

    def save_then_go_on(data, text):
        if b"editor" not in data:
            files.write_atomic(str(note), b"first\nfrom the editor\n")
        return style(data, text)

    monkeypatch.setattr(writing, "_in_the_style_of", save_then_go_on)
    add_note(vault, "Log", "from guard")
    assert note.read_text() == "first\nfrom the editor\n\nfrom guard\n"


@pytest.mark.parametrize(
    ("title", "text", "folder", "cause"),
    [
        ("...", "text", "", "needs a title"),
        ("Title", " \n", "", "no text"),
        ("Title", "text", "../out", "not a visible folder"),
        ("Title", "text", ".hidden", "not a visible folder"),
    ],
)
def test_bad_input(vault, title, text, folder, cause):
    with pytest.raises(GuardError, match=cause):
        add_note(vault, title, text, folder=folder)


def test_a_missing_vault_is_not_made_anew(machine):
    with pytest.raises(GuardError, match="~/unmounted cannot be read"):
        add_note(Vault(Context.current(), "~/unmounted", str(machine.project)), "Title", "text")


def test_a_note_that_was_filed_away_or_is_spelled_in_another_case_is_added_to(machine, vault):
    note = machine.write(machine.vault / "ops/Deploy.md", "first\n")
    machine.write(machine.vault / "Archive/Deploy.md", "old\n")
    assert add_note(vault, "deploy", "second") == str(note)
    assert note.read_text() == "first\n\nsecond\n"
    assert add_note(vault, "Deploy", "own", folder="web") == str(machine.vault / "web/Deploy.md")
    assert add_note(vault, "Deploy", "which?") == str(machine.vault / "Deploy.md")


def test_nothing_is_added_where_no_agent_would_see_it(machine, vault):
    note = machine.write(machine.vault / "Freeze.md", "---\nexpires: 2020-01-01\n---\n")
    with pytest.raises(GuardError, match="archived or has expired"):
        add_note(vault, "Freeze", "lesson")
    assert "lesson" not in note.read_text()


def test_the_home_folder_is_not_made_a_project(machine):
    with pytest.raises(GuardError, match="not a project"):
        add_note(Vault(Context.current(), None, str(machine.home)), "Title", "text", project=True)
