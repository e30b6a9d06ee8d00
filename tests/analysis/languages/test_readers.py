"""What the readers report, and that no source can crash or stall them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard.analysis.calls import analyse
from guard.core.model import ToolCall
from guard.observe.imaginary import PROJECT, ImaginaryFacts
from tests.policy.test_cases import judged, shipped

DELETES = {
    "python": "import os\nos.remove('notes.txt')\n",
    "javascript": "fs.unlinkSync('notes.txt');\n",
    "ruby": "File.delete('notes.txt')\n",
    "perl": "unlink 'notes.txt';\n",
    "php": "unlink('notes.txt');\n",
}
PIECES = [
    *"()[]{},;:.=+-*/%!?<>|&'\"`\\#\n $",
    *("=>", "...", "${", "0", "1", "'a'", "''", "a", "a", "if", "else", "for", "of", "in", "class"),
    *("function", "import", "const", "return", "try", "catch", "switch", "do", "lambda"),
    *("open", "print", "eval", "os.environ", "process.env", "fs.rmSync", "system", ".split"),
    *("drop", "table", "delete", "update", "set", "where", "with", "alter", "create", "begin"),
]


def effects(language, source, *kinds):
    call = ToolCall("code", {}, [{"code": source, "language": language}])
    found = analyse(call, PROJECT, shipped(), ImaginaryFacts(None)).effects
    return [effect.fields for effect in found if effect.kind in kinds]


def deleted(language, source):
    found = effects(language, source, "delete", "limit")
    return [fields.get("reason") or fields["path"].removeprefix(f"{PROJECT}/") for fields in found]


@pytest.mark.parametrize("language", DELETES)
@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25), gap=st.sampled_from(["", " "]))
def test_nonsense_does_not_hide_what_comes_before(language, pieces, gap):
    nonsense = gap.join(pieces)
    if language == "python":
        nonsense = f"exec({nonsense!r})"
    assert "notes.txt" in deleted(language, DELETES[language] + nonsense)


@pytest.mark.parametrize("language", ["sql", "mysql"])
@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_nonsense_does_not_hide_a_statement(language, pieces):
    first = effects(language, "DROP TABLE orders; " + " ".join(pieces), "sql")[0]
    assert (first["verb"], first["target"]) == ("drop", "orders")


@pytest.mark.parametrize(
    "prelude",
    [
        "a = 'x'\n" + "a = a + a\n" * 200,
        "a = [1]\n" + "a = [a, a, a, a, a, a, a, a]\n" * 200 + "print(a)\n",
        "a = [1, 2, 3, 4, 5, 6, 7, 8, 9]\n[0" + " for b in a" * 12 + "]\n",
        "".join(f"def f{n}(): f{n + 1}(); f{n + 1}(); f{n + 1}()\n" for n in range(40)) + "f0()\n",
        "def f(): f()\nf()\nwhile True: f()\n",
        "print('\\ue000999\\ue001', '\\N{BELL}\\0\\ud800')\n",
        "%matplotlib inline\nprint 'old'\n",
    ],
    ids=["text", "lists", "loops", "calls", "recursion", "escapes", "syntax"],
)
def test_awkward_python_is_read_to_the_end(prelude):
    assert deleted("python", prelude + DELETES["python"]) == ["notes.txt"]


def test_nesting_past_the_limit_is_reported():
    source = "(" * 5000 + "1" + ")" * 5000 + ";" + DELETES["javascript"]
    assert deleted("javascript", source) == ["it nests too deeply"]


def test_a_loop_keeps_only_the_paths_that_pass_its_conditions():
    source = (
        "import os\n"
        "for name in ['a.log', 'b.txt', 'c.log', 'stop', 'd.log']:\n"
        "    if name == 'stop': break\n"
        "    if not name.endswith('.log'): continue\n"
        "    os.remove(f'logs/{name}')\n"
    )
    assert deleted("python", source) == ["logs/a.log", "logs/c.log"]


def test_a_file_is_written_once_with_its_whole_content():
    source = "with open('a.txt', 'w') as f:\n    f.write('one ')\n    print('two', file=f)\n"
    [write] = effects("python", source, "write")
    assert (write["mode"], write["content"]) == ("replace", "one two\n")


def test_a_connection_string_gives_its_database_and_not_its_password():
    source = "import psycopg\npsycopg.connect('postgres://a:b@db/shop?x=1').execute('TRUNCATE a.b')"
    [statement] = effects("python", source, "sql")
    assert (statement["database"], statement["target"]) == ("shop", "a.b")


def test_a_bundle_is_a_program_that_guard_does_not_know():
    bundle = "var a=function(){return require('fs')};" * 130_000
    assert len(bundle) > 5_000_000
    assert (
        judged({"run": "node dist/cli.js build", "files": {"dist/cli.js": bundle}}).findings == []
    )


def test_an_effect_in_an_imported_module_names_that_module():
    files = {"tidy.py": "import os\ndef run(): os.remove('notes.txt')"}
    [finding] = judged({"run": "python -c 'import tidy; tidy.run()'", "files": files}).findings
    assert finding.effect.fields["script"] == f"{PROJECT}/tidy.py"
