"""Takes a restore point as a turn or a call begins, and records what changed as it ends."""

from __future__ import annotations

from guard.observe.inventory import HISTORY, SAVED
from guard.timeline import look
from guard.timeline.stages import MEMO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.core.types import Fields
    from guard.observe.calls import Call
    from guard.run import Run
    from guard.timeline.journal import Point, Timeline

_LONGEST_PROMPT = 300
_MOST_GAPS = 3
_NO_PROJECT = "it is a home or system folder, so only losses that guard foresees are kept"
_FILE = 0o100000


class Recorder:
    def __init__(self, run: Run, timeline: Timeline) -> None:
        self._run = run
        self._timeline = timeline
        self._session = (run.event.agent, run.event.session)

    def begin_session(self) -> None:
        from guard.timeline import prune

        prune.daily(self._run.context, self._run.policy.settings["undo"], self._run.now)
        if self._timeline.is_watched:
            look.at_everything(self._timeline)
            self._finish()

    def begin_turn(self) -> None:
        """A prompt that the harness made continues the turn."""
        run, timeline = self._run, self._timeline
        previous = timeline.latest_turn(*self._session)
        if previous and run.event.human:
            timeline.calls.end_turn(previous.id, run.now, is_seen=False)
        if timeline.is_watched:
            look.at_everything(timeline)
        elif not previous:
            timeline.note_gap("", _NO_PROJECT)
        if previous:
            self._examine_unfinished(previous)
        if run.event.human:
            prompt = " ".join(run.mask(run.event.prompt[:20_000]).split())
            timeline.add_point("turn", 0, *self._session, prompt[:_LONGEST_PROMPT])
        self._finish()

    def end_turn(self) -> None:
        if turn := self._timeline.latest_turn(*self._session):
            self._timeline.calls.end_turn(turn.id, self._run.now, is_seen=True)
            if self._timeline.is_watched:
                look.since_last_call(self._timeline)
            self._examine_unfinished(turn)
            self._finish()

    def begin_call(self) -> int | None:
        from guard.timeline import foresight

        run, timeline, call = self._run, self._timeline, self._run.event.call
        if not call or not (plan := foresight.plan(run, call)):
            return None
        turn = timeline.latest_turn(*self._session)
        if timeline.is_watched and (not turn or self._has_git_at_work()):
            look.at_everything(timeline)
        self._look(plan)
        if (
            any(
                e.kind == "move" or self._is_unwatched_write(e.kind, e.fields)
                for e in run.judgement.effects
            )
            or self._has_git_at_work()
        ):
            from guard.timeline import claims

            claims.note(run, timeline, plan)
        if any(
            e.kind == "sql" or e.fields.get("program") == "createdb" for e in run.judgement.effects
        ):
            from guard.observe.databases import copies_made

            plan["databases"] = copies_made(run.judgement.effects)
        plan |= {"asked": True} if run.decision.verdict == "ask" else {}
        plan |= {"approved": True} if run.controls.approval else {}
        with timeline.store:
            turn = turn or timeline.add_point("turn", 0, *self._session, "")
            point = timeline.add_point("call", turn.id, *self._session, foresight.label(run, call))
            timeline.calls.start(point.id, turn.id, *self._session, run.now, plan)
        run.memo |= {MEMO: point.id, "timeline": timeline.root}
        self._finish()
        return point.id

    def _has_git_at_work(self) -> bool:
        """Git can save or discard any file, and leaves no trace of whose work that was."""
        runs = (e.fields for e in self._run.judgement.effects if e.kind == "run")
        return any("git" in fields["program"] and not fields["read_only"] for fields in runs)

    def _is_unwatched_write(self, kind: str, fields: Fields) -> bool:
        if kind != "write" or fields.get("host") or not self._run.facts.kind(fields["path"]):
            return False
        inventory = self._timeline.inventory
        return not inventory.is_watched(inventory.relative(self._run.facts.real(fields["path"])))

    def end_call(self) -> None:
        run, timeline = self._run, self._timeline
        call = timeline.calls.end(run.memo[MEMO], run.now)
        if not call:
            return
        if run.event.succeeded is not False:
            for name in call.plan.get("databases", ()):
                run.session.set(f"copied database {name}", True)
        self._look(call.plan)
        if (
            call.plan.get("programs")
            and look.is_large(timeline)
            and not timeline.inventory.is_current
        ):
            look.in_background(timeline)
        if snapshot := run.memo.get("snapshot"):
            timeline.note_outcome(snapshot)
        self._examine(call)
        self._finish()

    def _look(self, plan: Json) -> None:
        if not self._timeline.is_watched or self._timeline.inventory.is_current:
            return
        if plan.get("programs"):
            look.at_unsaved(self._timeline)
        if not self._timeline.inventory.is_current:
            look.at_paths(self._timeline, plan.get("paths", ()))

    def _examine_unfinished(self, turn: Point) -> None:
        """The calls that were interrupted, and the jobs that went on after theirs."""
        query = "SELECT id FROM calls WHERE turn = ? AND ended IS NOT until"
        for (identifier,) in self._timeline.store.execute(query, turn.id):
            if call := self._timeline.calls.get(identifier):
                self._examine(call)

    def _examine(self, call: Call) -> None:
        """Look for a loss, if the call has changed any unsaved file of the person's."""
        timeline = self._timeline
        if call.plan.get("unknown") or not self._run.policy.settings["undo"]["snapshot_mb"]:
            return
        where = f"cause = ? AND old_mode & {_FILE} AND NOT old_flags & {SAVED | HISTORY}"
        rows = timeline.store.execute(
            f"SELECT old_owner, max(id) FROM changes WHERE {where} GROUP BY 1", call.id
        )
        latest = max((last for owner, last in rows if timeline.calls.is_persons(owner)), default=0)
        point = timeline.point(call.id) if latest else None
        if point and latest > (examined := point.details.get("examined", 0)):
            from guard.timeline import losses

            changes = timeline.changes("cause = ? AND id > ?", call.id, examined)
            timeline.update(point, examined=changes[-1].id)
            losses.announce(self._run, timeline, call, changes)

    def _finish(self) -> None:
        timeline = self._timeline
        if timeline.is_due_for_pruning():
            from guard.timeline import prune

            prune.after_growth(timeline)
        if gaps := timeline.gaps(only_new=True):
            timeline.store.execute("UPDATE gaps SET told = 1 WHERE reason != ''")
            named = [f"{path or 'this project'}: {reason}" for path, reason in gaps.items()]
            more = f"; and {len(named) - _MOST_GAPS:,} more" * (len(named) > _MOST_GAPS)
            listed = "; ".join(named[:_MOST_GAPS]) + more
            self._run.outcome.notices.append(
                f"guard: `guard undo` does not cover {listed}. `guard status` keeps the list."
            )
