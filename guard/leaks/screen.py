"""Looks for secrets in what is about to reach the model. Nearly every event ends here."""

from __future__ import annotations

from guard.host.paths import portable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run

_SHORTEST = 7


def output(run: Run) -> None:
    """Mask a tool's result, or say that it could not be done."""
    from guard.harness.results import text_of

    text = text_of(run.event.response) or run.event.output
    if len(text) < _SHORTEST or not _is_on(run):
        return
    from guard.secrets.scanner import Scanner

    if found := Scanner(run.policy, run.facts).find(text, _file_read(run)):
        from guard.leaks import sightings

        sightings.in_output(run, text, found)


def prompt(run: Run) -> None:
    """The person may have made a secret file since the last turn, so all folders are looked at."""
    if not _is_on(run):
        return
    from guard.secrets.scanner import Scanner

    run.facts.inventory(run.policy).survey()
    if found := Scanner(run.policy, run.facts).find(run.event.prompt):
        from guard.leaks import sightings

        sightings.in_prompt(run, found)
        run.event.prompt = run.hide(run.event.prompt)


def reply(run: Run) -> None:
    """guard's own words quote scripts and notes, which may hold a secret too."""
    outcome = run.outcome
    if outcome.reasons or outcome.context:
        from guard.secrets.scanner import Scanner

        hide = Scanner(run.policy, run.facts).hide
        outcome.reasons[:] = map(hide, outcome.reasons)
        outcome.context[:] = map(hide, outcome.context)


def _is_on(run: Run) -> bool:
    is_lifted = run.is_paused_for("mask_secrets") and run.controls.pause == "all"
    return run.policy.settings["mask_secrets"] and not is_lifted


def _file_read(run: Run) -> str:
    """The one file that a read tool was given, since it may be a fixture."""
    actions = run.event.call.actions if run.event.call else ()
    if len(actions) != 1 or actions[0].get("effect") != "read":
        return ""
    path = actions[0].get("path")
    return portable(path) if isinstance(path, str) and portable(path).startswith("/") else ""
