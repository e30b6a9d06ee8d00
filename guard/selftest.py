"""The checks of `guard selftest`. Each is a name, and why it failed or None."""

from __future__ import annotations

from collections.abc import Iterator

from guard.analysis.evaluate import judge
from guard.core import wording
from guard.core.model import Event, Outcome, blocks
from guard.core.policy import Policy
from guard.harness import fixtures
from guard.observe.imaginary import PROJECT, ImaginaryFacts
from guard.policy import builtin, examples, overrides
from guard.policy.loading import load_policy

Check = tuple[str, str | None]


def run_checks(cwd: str) -> Iterator[Check]:
    # The person's settings may rightly change what the built-in rules say, so those stand alone.
    rules = builtin.load(write=False)
    overrides.switch_off_packs(rules)
    shipped = Policy(rules.pack({}, []), PROJECT)
    yield from fixtures.check_all(lambda event: _answer(event, shipped))
    policy = load_policy(cwd, write_cache=False)
    yield from (("policy", problem) for problem in policy.problems)
    for rule in policy.rules():
        against = shipped if rule["layer"] == "built-in" else policy
        failures = " ".join(text for _, text in examples.failures(rule, against))
        yield f"rule {rule['id']}", f"{rule['file']}: {failures}" if failures else None


def _answer(event: Event, policy: Policy) -> Outcome:
    outcome = Outcome()
    if event.call:
        judgement = judge(event.call, event.cwd, policy, ImaginaryFacts())
        verdict = "deny" if judgement.verdict == "ask" and not event.can.ask else judgement.verdict
        if blocks(verdict):
            outcome.hold(verdict, wording.refusal(verdict, judgement.findings, None))
    return outcome
