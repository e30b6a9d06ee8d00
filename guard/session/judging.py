"""The stages that judge a call. Every call loads this, so it imports the rest only when due."""

from __future__ import annotations

from guard.analysis import evaluate
from guard.core.decision import unchecked
from guard.core.errors import LimitReached
from guard.core.findings import limit_finding
from guard.core.model import Judgement, rank
from guard.policy import following

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.policy import Policy
    from guard.run import Run


def judge(run: Run) -> None:
    if not run.event.call:
        return
    try:
        run.judgement = evaluate.judge(run.event.call, run.event.cwd, run.policy, run.facts)
    except LimitReached as limit:
        run.judgement = Judgement([], [limit_finding(str(limit))])
    except Exception as error:
        run.judgement = Judgement([], [], [error])
    if run.judgement.failures:
        notice = unchecked(run.decision.failure)
        run.outcome.notices.append(notice)
        run.log("error", stage="rules.judge", message=notice, input=run.event.call.input)


def follow(run: Run) -> None:
    """Add the findings of the other projects that the call reaches into."""
    projects = following.other_projects(run.context, run.policy, run.judgement.effects)
    if not projects or not run.event.call:
        return
    from guard.policy import visiting
    from guard.policy.loading import load_policy

    def load(root: str) -> Policy:
        return load_policy(run.context, root, write_cache=not run.dry_run)

    run.memo["projects"] = list(projects)
    problems = visiting.visit(
        projects, load, run.judgement, run.event.call, run.event.cwd, run.facts
    )
    new = [problem for problem in problems if problem not in run.policy.problems]
    run.policy.problems = [*run.policy.problems, *new]


def look_up_history(run: Run) -> None:
    if run.judgement.findings:
        from guard.session import history

        history.look_up(run)


def redeem_approval(run: Run) -> None:
    if run.judgement.findings and rank(run.decision.rule_verdict) >= rank("ask"):
        from guard.session import approvals

        approvals.redeem(run)


def count_attempts(run: Run) -> None:
    """Of the steps that rules require, and of the rules that count their uses or their breaks."""
    if run.judgement.readings:
        from guard.session import requirements

        requirements.note_attempts(run)
    if run.view.history:
        from guard.session import evidence

        evidence.before_tool(run)


def announce(run: Run) -> None:
    """Put the decision into the reply, and into the log."""
    decision = run.decision
    for reason in decision.reasons:
        run.outcome.hold(decision.verdict, reason)
    if warning := decision.warning:
        run.outcome.context.append(warning)
    is_denied = decision.rule_verdict == "deny"
    # A call that a permission event lets be is logged at its own before-tool event.
    if not decision.findings or (run.event.kind == "permission" and not is_denied):
        return
    from guard.session import recording

    request = run.controls.approval
    try:
        if is_denied:
            from guard.session import approvals

            request = approvals.offer(run, decision.findings)
    finally:
        recording.record(run, decision, request)
