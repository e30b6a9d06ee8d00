"""Rules with a `limit`: counting the calls of an agent session or a day, or summing a number."""

from __future__ import annotations

import json
import time
import zlib

from guard.core import matching
from guard.session.ledger import scope_of
from guard.state import sessions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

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
        self._per = limit["per"]
        self._now = run.now
        self._session = session.id if session else None
        self._scope = scope_of(rule, run.policy)
        self._call = _fingerprint(run.event.call)
        self._measures = list(_measures(run, rule, limit))

    def exceeded(self) -> str:
        """Why the call is over the limit, if it is.

        Some agents ask about one call twice, so a claim of the same call that is still open is not
        held against it here. `claim` has the last word.
        """
        faults = []
        for measure in self._measures:
            claims = self._claims(measure)
            own = max((amount for amount, is_same_call in claims if is_same_call), default=0)
            faults.append(self._fault(measure, sum(amount for amount, _ in claims) - own))
        return " ".join(filter(None, faults))

    def claim(self) -> str:
        """Check and count the call in one step, since hooks run in parallel."""
        faults = []
        with self._store:
            for measure in self._measures:
                faults.append(self._fault(measure, sum(n for n, _ in self._claims(measure))))
                row = (self._session, measure.key, self._scope, self._now, self._call)
                self._store.execute(
                    "INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?)", *row, measure.added or 0
                )
        return " ".join(filter(None, faults))

    def _claims(self, measure: _Measure) -> list[tuple[float, bool]]:
        daily, own = self._per == "day", self._session
        midnight = time.mktime((*time.localtime(self._now)[:3], 0, 0, 0, 0, 0, -1)) if daily else 0
        which = (measure.key, self._scope, midnight, daily, own)
        return self._store.execute(_CLAIMS, own, self._call, *which)

    def _fault(self, measure: _Measure, used: float) -> str:
        limit = f"The limit{measure.subject} is {measure.most:.15g} per {self._per}"
        if measure.added is None:
            return f"{limit}, and the number in this call cannot be read."
        total = round(used + measure.added, 9)  # 0.1 and 0.2 make 0.3
        return f"{limit}, and this would make {total:.15g}." if total > measure.most else ""


class _Measure:
    """What a limit adds up: calls, or a number in them."""

    def __init__(self, key: str, subject: str, most: float, added: float | None) -> None:
        self.key = key
        self.subject = subject
        self.most = most
        self.added = added


def _measures(run: Run, rule: Rule, limit: Limit) -> Iterator[_Measure]:
    scope, effects = run.judgement.reading(rule, run.scope)
    found = [e for e in effects if matching.fires(rule, e, scope) is not False]
    if limit["count"]:
        # Each run in a call is a use. Other effects come several to a command, as pushed refs do.
        times = max(sum(e.kind == "run" for e in found), len({e.source for e in found}))
        yield _Measure(rule["id"], "", limit["count"], times)
    if (name := limit["sum"]) and limit["max"]:
        from guard.session import amounts

        added = amounts.total(name, run.event.call, found)
        yield _Measure(f"{rule['id']} {name}", f" on `{name}`", limit["max"], added)


def _fingerprint(call: ToolCall | None) -> int:
    content: object = call and (call.actions or [call.tool, call.input])
    return zlib.crc32(json.dumps(content, sort_keys=True).encode())
