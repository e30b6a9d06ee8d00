"""The end of a turn: keeping the agent's closing words for the next session's handoff."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run

_KEPT = 3000  # characters from each end: the conclusion comes first, and what is open last
_PLEASANTRY = 40  # characters; "You're welcome!" must not replace what was concluded before it


def keep(run: Run) -> None:
    message = run.event.last_message.strip()
    if not message or run.event.subagent:
        return
    task = run.session.get("task", {}).get("text", "")
    if len(message) < _PLEASANTRY and run.session.get("closing", {}).get("task") == task:
        return
    text = run.mask(message)
    if len(text) > 2 * _KEPT:
        text = f"{text[:_KEPT]}\n\n{text[-_KEPT:]}"
    run.session.set("closing", {"text": text, "task": task})
