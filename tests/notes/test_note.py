import codecs

import pytest

from guard.notes.note import Note

TEXT = """---
title: 'Café: rules'
tags:
  - ops
  - '#db'
aliases: [One, "Two"]
---
Body #inline
"""


def note(text, name="a/File name.md"):
    return Note(f"/vault/{name}", name, text)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        ("\n" + TEXT).encode(),
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(machine, data):
    read = Note.read(str(machine.write("n.md", data)), "n.md")
    assert (read.title, read.aliases) == ("Café: rules", ["One", "Two"])
    assert (read.tags, read.body) == (["ops", "db", "inline"], "Body #inline\n")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("plain", "File name"),
        ("", "File name"),
        ("# Heading #\ntext", "Heading"),
        ("---\ntitle: a: b: [\n\ttags: }\n---\ntext", "a: b: [ tags: }"),
        ("---\ntitle: >\n  Folded\n  title\n---\n", "Folded title"),
        ('+++\ntitle = "Hugo"\n+++\n', "Hugo"),
        ("---\ntitle: Never closed\ntext", "File name"),
    ],
)
def test_title(text, title):
    assert note(text).title == title


def test_prose_between_rulers_is_kept():
    assert "Some prose" in note("---\nSome prose here.\n---\nMore").body


@pytest.mark.parametrize(
    ("front", "name", "current"),
    [
        ("archived: true", "n.md", False),
        ("archived: Yes # since May", "n.md", False),
        ("archived: false", "n.md", True),
        ("status: Archived", "n.md", False),
        ("tags: [archived]", "n.md", False),
        ("tags: [a]", "4 Archive/n.md", False),
        ("tags: [archive]", "log archive/Archive.md", True),
        ("expires: 2001-02-03", "n.md", False),
        ("expires: '2001/2/3 10:00'", "n.md", False),
        ("expires: 2999-01-01", "n.md", True),
    ],
)
def test_archived_and_expired_notes_are_not_current(front, name, current):
    assert note(f"---\n{front}\n---\ntext", name).current is current


def test_an_ambiguous_date_is_reported_and_not_guessed():
    ambiguous = note("---\nexpires: 01/02/2001\n---\n")
    assert ambiguous.current
    assert "YYYY-MM-DD" in ambiguous.problem


def test_links():
    text = "[[A|shown]] [[dir/B#part]] [c](sub/C%20D.md) [web](https://x.example/E.md)"
    assert note(text).links == {"a", "b", "c d"}
