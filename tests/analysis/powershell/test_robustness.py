"""Broken and hostile text must never crash the PowerShell and cmd readers, or hide a hazard."""

import random

import pytest

from guard.analysis.calls import analyse
from guard.core.model import ToolCall
from guard.host import yamlfile
from guard.observe.imaginary import PROJECT, ImaginaryFacts
from tests.machine import REPOSITORY
from tests.policy.test_cases import shipped

PIECES = [*"\"'`^%!$@(){}[]|&;,<>*\\/:.-=# \n", "$null", "@()", "-1", "$_", "$true", "@{}", "{}"]


def effects(text, language):
    call = ToolCall("shell", {}, [{"shell": text, "language": language}])
    analysis = analyse(call, PROJECT, shipped(), ImaginaryFacts())
    assert analysis.failures == [], text
    return analysis.effects


def samples(name):
    data = yamlfile.load(str(REPOSITORY / f"tests/cases/{name}.yaml")).data
    groups = [data["pass"], *data["ask"].values(), *data["deny"].values()]
    return [case for group in groups for case in group if isinstance(case, str)]


def mutations(lines, count, seed=0):
    choose = random.Random(seed)
    for _ in range(count):
        text = choose.choice(lines)
        for _ in range(choose.randint(1, 3)):
            start = choose.randrange(len(text) + 1)
            end = start + choose.choice([0, 0, 1, 4, 200])
            other = choose.choice(choose.choice(lines).split())
            text = (
                text[:start] + choose.choice(["", choose.choice(PIECES), f" {other} "]) + text[end:]
            )
        yield text


def test_damaged_powershell_is_read_without_a_crash():
    assert all(effects(text, "powershell") for text in mutations(samples("powershell"), 600))


def test_damaged_cmd_is_read_without_a_crash():
    lines = [line.removeprefix("cmd /c ").strip("'") for line in samples("windows")]
    assert all(effects(text, "cmd") for text in mutations(lines, 600))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("(" * 5000 + "1" + ")" * 5000, "powershell"),
        ("$a = 'xxxxxxxx'; " + "$a += $a; " * 40, "powershell"),
        ("$a = 1, 2; " + "$a = $a, $a; " * 40 + "rm $a", "powershell"),
        ("$c = 'iex $c'; iex $c", "powershell"),
        ("(" * 5000, "cmd"),
        ("set a=xxxxxxxx\n" + f"set a={'%a%' * 1000}\n" * 2, "cmd"),
    ],
    ids=range(6),
)
def test_text_that_grows_without_end_meets_a_limit(text, language):
    assert effects(text, language)[-1].kind == "limit"


def test_a_statement_after_an_unreadable_one_is_still_judged():
    found = effects("if ( -eq ) }\nRemove-Item notes.txt", "powershell")
    assert [e.kind for e in found if e.kind in ("unparsed", "delete")] == ["unparsed", "delete"]
