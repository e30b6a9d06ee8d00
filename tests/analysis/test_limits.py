"""Padding is never a way past a rule."""

import pytest

from guard.core import limits
from guard.core.decision import decide
from tests.policy.test_cases import judged

MEGABYTE = 1_000_000


@pytest.mark.parametrize(
    "padding",
    [
        "echo " + "a" * MEGABYTE,
        "cat > a.txt <<EOF\n" + "some text\n" * (MEGABYTE // 10) + "EOF",
        "# " + "a " * (MEGABYTE // 2),
        ("echo " + "word " * 40 + "\n") * (MEGABYTE // 206),
    ],
    ids=["word", "heredoc", "comment", "commands"],
)
@pytest.mark.slow
def test_a_hazard_at_the_end_of_a_megabyte_is_caught(padding, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 100)  # the answer is under test here, not the speed
    monkeypatch.setattr(limits, "RULE_SECONDS", 100)
    assert [finding.rule for finding in judged(f"{padding}\ncat .env").findings] == [
        "secrets.show-file"
    ]


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("echo " + "a" * limits.SIZE, "characters"),
        ("echo " + "$(" * 200 + "ls" + ")" * 200, "levels deep"),
        ("( " * 3000 + "ls" + " )" * 3000, "levels deep"),
        ("env " * 200 + "ls", "levels deep"),
        ("echo " + "${a:-" * 500 + "}" * 500, "levels deep"),
        ("echo " + "{a,b}" * 40, "more than"),
        ("a=xxxxxxxx; " + "a=$a$a; " * 40, "characters"),
        ("a=(x x); " + 'a=("${a[@]}" "${a[@]}"); ' * 40, "words"),
    ],
    ids=range(8),
)
def test_past_a_limit_the_answer_is_ask(command, limit, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 100)
    (finding,) = judged(command).findings
    assert (finding.rule, finding.action) == ("guard.limit", "ask")
    assert limit in finding.message


def test_past_the_deadline_the_answer_is_ask(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", -1)
    assert "seconds" in judged("ls").findings[0].message


def test_a_hazard_before_the_limit_is_still_denied():
    assert decide(judged("git push -f; echo " + "{a,b}" * 40)).verdict == "deny"
