import json

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guard.core.errors import GuardError
from guard.host.context import Context
from guard.install.document import Document


@pytest.fixture
def open_as(machine):
    return lambda name, text: Document(Context.current(), str(machine.write(name, text)))


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.json", "{}", '{\n  "a": {\n    "b": [\n      "x"\n    ]\n  }\n}'),
        ("a.json", '{"a": {"b": ["w"]}}', '{"a": {"b": ["w", "x"]}}'),
        (
            "a.json",
            '{\n\t"a": {\n\t\t"url": "//no" // why\n\t}\n}\n',
            '{\n\t"a": {\n\t\t"url": "//no", // why\n\t\t"b": [\n\t\t\t"x"\n\t\t]\n\t}\n}\n',
        ),
        (
            "a.json",
            "{a: {b: [\n  'it\\'s', /* c */\n]}, n: 0x1F,}",
            "{a: {b: [\n  'it\\'s', /* c */\n  \"x\",\n]}, n: 0x1F,}",
        ),
        (
            "a.json",
            '\ufeff{"a": {"b": [\r\n  "é"\r\n]}}\r\n',
            '\ufeff{"a": {"b": [\r\n  "é",\r\n  "x"\r\n]}}\r\n',
        ),
        ("a.yaml", "# top\n", "# top\na:\n  b:\n  - x\n"),
        ("a.yaml", "k: é😀 # c\n\n# end\n", "k: é😀 # c\na:\n  b:\n  - x\n\n# end\n"),
        (
            "a.yaml",
            "a:\n    b:\n        - w # c\n\n# next\nz: on\n",
            "a:\n    b:\n        - w # c\n        - x\n\n# next\nz: on\n",
        ),
        ("a.yaml", "a:\n  t: |\n    text\nz: 1\n", "a:\n  t: |\n    text\n  b:\n  - x\nz: 1\n"),
        ("a.yaml", "a: {b: [w]} # c\n", 'a: {b: [w, "x"]} # c\n'),
        ("a.yaml", "a:\n  b: []\n", 'a:\n  b: ["x"]\n'),
        ("a.toml", "k = 1 # c\n", 'k = 1 # c\n\n[a]\nb = ["x"]\n'),
        ("a.toml", '[a]\nb = ["w"] # c\n', '[a]\nb = ["w", "x"] # c\n'),
    ],
)
def test_an_item_goes_in_and_out_without_moving_another_byte(open_as, name, before, after):
    document, key = open_as(name, before), ["a", "b"]
    depth, index = document.depth(key), len(document.items(key))
    document.put([*key, index], "x")
    assert document.content.decode() == after
    document.delete([*key, index])
    document.prune(key, depth)
    assert document.content.decode() == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "a: # c\nz: 1\n"),
        ("a.yaml", "a:\n  b: null # c\n"),
        ("a.yaml", "z: 1 # c"),
        ("a.json", '{"a": null} // c'),
        ("a.json", "{ // c\n}"),
        ("a.toml", "a = {z = 1} # c\n"),
        ("a.toml", "a.z = 1 # c\n[other]\nk = 1\n"),
        ("a.toml", "[a.y]\nk = 1\n[other] # c\n[a.z]\nk = 1"),
    ],
)
def test_other_ways_of_writing_a_mapping_are_edited_too(open_as, name, text):
    document = open_as(name, text)
    document.put(["a", "b", "c"], {"d": 1})
    assert document.get(["a", "b"]) == {"c": {"d": 1}}
    document.delete(["a", "b", "c"])
    assert not document.get(["a", "b"])
    assert " c" in document.text


def test_a_comment_after_a_toml_table_outlives_the_table(open_as):
    document = open_as("a.toml", "[ours]\nk = 1\n\n# About theirs.\n[theirs]\nk = 2\n")
    document.delete(["ours", "k"])
    document.prune(["ours"], 0)
    assert document.text.strip() == "# About theirs.\n[theirs]\nk = 2"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{\n"a": ', "line 2: the file ends too soon"),
        ("a.json", "[]", "should hold a mapping"),
        ("a.json", '{"a": []}', "`a` in .* should be a mapping"),
        ("a.json", "{}".encode("utf-16"), "not UTF-8"),
        ("a.json", "[" * 5000, "cannot be parsed"),
        ("a.toml", "a = ", "cannot be parsed"),
        ("a.yaml", "a:\n\tb: 1", "line 2"),
        ("a.yaml", "z: &shared {}\na: *shared\n", "without changing something else"),
    ],
)
def test_what_cannot_be_edited_safely_is_refused(open_as, name, text, cause):
    document = open_as(name, text)
    with pytest.raises(GuardError, match=cause):
        document.put(["a", "b"], 1)
    assert not document.changed


def test_a_file_that_changed_meanwhile_is_not_overwritten(open_as, machine):
    document = open_as("a.json", "{}")
    document.put(["a"], 1)
    path = machine.write("a.json", '{"theirs": 1}')
    with pytest.raises(GuardError, match="changed while"):
        document.save(0o600)
    assert path.read_text() == '{"theirs": 1}'


TEXT = st.text("ab #/:,]}\"'é\n", max_size=4)
VALUES = st.recursive(
    st.booleans() | st.integers() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=5,
)
STYLES = {
    "flat.json": json.dumps,
    "indented.json": lambda data: json.dumps(data, indent=4),
    "block.yaml": yaml.safe_dump,
    "flow.yaml": lambda data: yaml.safe_dump(data, default_flow_style=True),
}


@settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(list(STYLES)), st.dictionaries(st.sampled_from("abc"), VALUES), VALUES)
def test_any_member_of_any_file_can_be_added_and_removed(open_as, name, data, value):
    document = open_as(name, STYLES[name]({"top": data}))
    document.put(["top", "new"], value)
    assert document.data == {"top": data | {"new": value}}
    for key in [*data, "new"]:
        document.delete(["top", key])
    assert document.data == {"top": {}}
