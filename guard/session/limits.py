"""Rules with a `limit`: how many matching calls an agent session, or a day, has had."""

from __future__ import annotations

import json
import time
import zlib

from guard.core import matching
from guard.session.ledger import scope_of
from guard.state import sessions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import ToolCall
    from guard.core.types import Limit, Rule
    from guard.run import Run
    from guard.state.sessions import Session
    from guard.state.store import Store

SCHEMA = """
CREATE TABLE uses (
    session INTEGER, rule TEXT, project TEXT, started REAL, call INTEGER, times INTEGER);
CREATE INDEX uses_by_rule ON uses (rule, started)
"""
# A use is claimed before its call is answered. It lapses if the call was then held.
_CLAIMS = """
SELECT u.times, u.session = ? AND u.call = ? AND c.ended IS NULL
FROM uses u LEFT JOIN calls c ON c.started = u.started AND c.session = u.session
WHERE u.rule = ? AND u.project = ? AND u.started >= ? AND (? OR u.session = ?)
AND (c.id IS NULL OR c.ended IS NOT NULL OR c.verdict NOT IN ('deny', 'consult', 'ask'))
"""


class Uses:
    """The uses of one rule, and those that the call in hand would add."""

    def __init__(
        self, run: Run, rule: Rule, limit: Limit, store: Store, session: Session | None
    ) -> None:
        store.declare(sessions.SCHEMA)
        store.declare(SCHEMA)
        self._store = store
        self._limit = limit
        self._now = run.now
        self._session = session.id if session else None
        self._rule = (rule["id"], scope_of(rule, run.policy))
        self._call = _fingerprint(run.event.call)
        self._times = _times(rule, run)

    def exceeded(self) -> str:
        """Why the call is over the limit, if it is.

        Some agents ask about one call twice, so a claim of the same call that is still open is not
        held against it here. `claim` has the last word.
        """
        claims = self._claims()
        own = max((times for times, is_same_call in claims if is_same_call), default=0)
        return self._fault(sum(times for times, _ in claims) - own)

    def claim(self) -> str:
        """Check and count the call in one step, since hooks run in parallel."""
        with self._store:
            used = sum(count for count, _ in self._claims())
            row = (self._session, *self._rule, self._now, self._call, self._times)
            self._store.execute("INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?)", *row)
        return self._fault(used)

    def _claims(self) -> list[tuple[int, bool]]:
        daily = self._limit["per"] == "day"
        midnight = time.mktime((*time.localtime(self._now)[:3], 0, 0, 0, 0, 0, -1)) if daily else 0
        own = self._session
        return self._store.execute(_CLAIMS, own, self._call, *self._rule, midnight, daily, own)

    def _fault(self, used: int) -> str:
        count, per, total = self._limit["count"], self._limit["per"], used + self._times
        if total <= count:
            return ""
        return f"The limit is {count} per {per}, and this would make {total}."


def _times(rule: Rule, run: Run) -> int:
    """Each run in a call is a use. Other effects come several to a command, as pushed refs do."""
    scope, effects = run.judgement.reading(rule, run.scope)
    found = [e for e in effects if matching.fires(rule, e, scope) is not False]
    return max(sum(effect.kind == "run" for effect in found), len({e.source for e in found}))


def _fingerprint(call: ToolCall | None) -> int:
    content: object = call and (call.actions or [call.tool, call.input])
    return zlib.crc32(json.dumps(content, sort_keys=True).encode())
