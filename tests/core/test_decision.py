"""`decide()`, which needs nothing but its arguments."""

import pytest

from guard.core.decision import Controls, History, SessionView, decide
from guard.core.model import Abilities, Finding, Judgement

UNATTENDED = {"ask": "deny", "on_error": "pass"}
FAIL_CLOSED = {"ask": "ask", "on_error": "deny"}


def judged(*findings, failures=()):
    return Judgement([], list(findings), failures)


def finding(action, rule="team.rule", **details):
    return Finding(rule, action, "Do it the other way.", **details)


@pytest.mark.parametrize(
    ("found", "controls", "verdict"),
    [
        (finding("ask"), Controls(), "ask"),
        (finding("ask"), Controls(UNATTENDED), "deny"),
        (finding("deny", certain=False), Controls(), "ask"),
        (finding("deny", opt_in="OK"), Controls(), "log"),
        (finding("warn"), Controls(pause="warnings"), "log"),
        (finding("ask"), Controls(pause="warnings"), "ask"),
        (finding("deny"), Controls(pause="all"), "log"),
        (finding("deny"), Controls(approval="id"), "log"),
        (finding("warn"), Controls(approval="id"), "warn"),
        (finding("deny", "self.config"), Controls(pause="all", approval="id"), "deny"),
    ],
)
def test_the_persons_controls(found, controls, verdict):
    written = found.action
    assert decide(judged(found), controls=controls).verdict == verdict
    assert found.action == written


def test_an_agent_that_cannot_ask_is_refused():
    decision = decide(judged(finding("warn"), finding("ask")), can=Abilities(block=True))
    assert decision.verdict == "deny" and "refused" in decision.reasons[0]
    assert [found.action for found in decision.findings] == ["ask", "warn"]


@pytest.mark.parametrize(
    ("action", "history", "verdict"),
    [
        ("deny", History(excused=True), "pass"),
        ("warn", History(escalated=True), "deny"),
        ("deny", History(unknown=True), "warn"),
    ],
)
def test_what_the_session_has_done(action, history, verdict):
    found, view = finding(action), SessionView()
    view.history[found] = history
    assert decide(judged(found), view).verdict == verdict


def test_a_consult_rule_holds_only_while_its_notes_are_due():
    view = SessionView()
    view.briefings["team.rule"] = "The note."
    assert "The note." in decide(judged(finding("consult")), view).reasons[0]
    view.briefings["team.rule"] = None
    assert decide(judged(finding("consult")), view).verdict == "pass"


def test_a_failure_holds_the_call_only_if_the_person_has_chosen_so():
    failed = judged(failures=[ValueError("odd")])
    assert decide(failed).verdict == "pass" and "odd" in decide(failed).failure
    assert decide(failed, controls=Controls(FAIL_CLOSED)).verdict == "deny"
