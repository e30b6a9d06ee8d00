import time
from datetime import datetime

import pytest

from guard.host.context import Context
from guard.report import figures
from guard.report.periods import Periods
from guard.state.sessions import Session
from guard.state.store import Store, database_path
from tests.log.records import DAY, decision, record, write_log


def gather(days=30):
    return figures.gather(Context.current(), time.time() - days * DAY, time.time())


def make_calls(agent, *ages):
    session = Session(Store(Context.current()), agent, "s", "/srv/shop", time.time())
    for ago in ages:
        session.start_call("", "Bash", "pass", time.time() - ago, {})


def test_calls_and_refusals_by_day_agent_and_rule(machine):
    make_calls("claude", 40 * DAY, 3 * DAY, 3 * DAY, 0)
    make_calls("codex", 0)
    write_log(
        machine,
        [
            decision(ago=40 * DAY),
            decision(ago=3 * DAY),
            decision("rm x", "ask", "files.delete", agent="codex"),
            decision("terraform apply", "consult", "team.runbook"),
            record("gate", outcome="held"),
            record("gate", outcome="handed"),
            record("consult", verdict="off-topic"),
        ],
    )
    found = gather()
    assert found.overall.series(found.periods, "calls") == [0, 0, 0, 2, 0, 0, 2]
    assert found.overall.series(found.periods, "deny", "ask") == [0, 0, 0, 1, 0, 0, 1]
    assert (found.overall.refusals, found.overall.total("held")) == (2, 2)
    assert [(name, t.total("calls"), t.refusals) for name, t in found.ranked_agents()] == [
        ("claude", 3, 1),
        ("codex", 1, 1),
    ]
    refusals = {rule: tally.refusals for rule, tally in found.ranked_rules()}
    assert refusals == {"files.delete": 1, "git.force": 1, "team.runbook": 0}
    assert (found.consults, found.calls_complete, found.problems) == ({"off-topic": 1}, True, [])


def test_a_rule_that_only_warned_is_not_credited_with_a_refusal(machine):
    both = decision(rules=["git.force", "team.style"])
    both["findings"].append({"rule": "team.style", "action": "warn"})
    write_log(machine, [both])
    style = gather().rules["team.style"]
    assert (style.refusals, style.total("warn")) == (0, 1)


def test_each_way_of_overriding_counts_once_a_call(machine):
    asked = decision(verdict="ask")
    write_log(
        machine,
        [
            *(decision(approval="a1") for _ in range(2)),
            record("control", control="approve", approval="a1"),
            decision(verdict="log", approval="a1"),
            decision(approval="b2"),
            *(record("control", control=word, approval="b2") for word in ("approve", "reject")),
            asked,
            record("control", control="allowed", decision=asked["id"]),
            decision(verdict="log", opt_in="GUARD_FORCE_OK"),
        ],
    )
    found = gather()
    assert (found.overridden_calls, found.overrides) == (3, {"git.force": 3})
    remarks = [row["remark"] for row in reversed(found.decisions)]
    assert remarks == ["", "overridden", "approved", "", "confirmed", "opted in"]


def test_no_share_is_claimed_when_older_calls_are_gone(machine):
    make_calls("claude", 0, 0)
    write_log(machine, [decision(ago=20 * DAY)])
    found = gather()
    assert not found.calls_complete and "counted only from" in found.problems[0]


def test_damage_is_told_and_the_rest_is_counted(machine):
    machine.write(database_path(Context.current()), b"garbage" * 1000)
    machine.write(machine.state / "compliance.jsonl", '{"v":1,"id":\n')
    write_log(machine, [decision()])
    found = gather()
    assert found.overall.refusals == 1
    assert ["state.db" in found.problems[0], "1 line" in found.problems[1]] == [True, True]


@pytest.mark.parametrize(
    ("days", "unit", "number"), [(0, "hour", 24), (30, "day", 31), (200, "week", 29)]
)
def test_periods_suit_the_span(days, unit, number):
    now = datetime(2026, 3, 1, 12, 30).timestamp()
    periods = Periods.covering(now - days * DAY, now)
    assert (periods.unit, len(periods.starts)) == (unit, number)
    assert periods.starts[0] <= now - days * DAY and periods.starts[-1] <= now
