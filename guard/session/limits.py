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
    from guard.core.model import Json, ToolCall
    from guard.core.scope import Occasion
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


def exceeded(rule: Json, occasion: Occasion, store: Store, session: Session | None) -> str:
    """Why the call is over the limit, if it is.

    Some agents ask about one call twice, so a claim of the same call that is still open is not
    held against it here. `claim` has the last word.
    """
    claims = _claims(rule, occasion, store, session)
    own = max((times for times, is_same_call in claims if is_same_call), default=0)
    return _fault(rule, sum(times for times, _ in claims) - own, _times(rule, occasion))


def claim(rule: Json, occasion: Occasion, session: Session, now: float) -> str:
    """Check and count the call in one step, since hooks run in parallel."""
    times, store = _times(rule, occasion), session.store
    scope = scope_of(rule, occasion.scope.policy)
    with store:
        used = sum(count for count, _ in _claims(rule, occasion, store, session))
        row = (session.id, rule["id"], scope, now, _fingerprint(occasion.call), times)
        store.execute("INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?)", *row)
    return _fault(rule, used, times)


def _claims(
    rule: Json, occasion: Occasion, store: Store, session: Session | None
) -> list[tuple[int, bool]]:
    store.declare(sessions.SCHEMA)
    store.declare(SCHEMA)
    daily = rule["limit"].get("per") == "day"
    midnight = time.mktime((*time.localtime()[:3], 0, 0, 0, 0, 0, -1)) if daily else 0
    own = session.id if session else None
    scope = scope_of(rule, occasion.scope.policy)
    return store.execute(
        _CLAIMS, own, _fingerprint(occasion.call), rule["id"], scope, midnight, daily, own
    )


def _times(rule: Json, occasion: Occasion) -> int:
    """Each run in a call is a use. Other effects come several to a command, as pushed refs do."""
    found = [e for e in occasion.effects if matching.fires(rule, e, occasion.scope) is not False]
    return max(sum(effect.kind == "run" for effect in found), len({e.source for e in found}))


def _fingerprint(call: ToolCall) -> int:
    return zlib.crc32(json.dumps(call.actions or [call.tool, call.input], sort_keys=True).encode())


def _fault(rule: Json, used: int, times: int) -> str:
    count, per = rule["limit"]["count"], rule["limit"].get("per", "session")
    if used + times <= count:
        return ""
    return f"The limit is {count} per {per}, and this would make {used + times}."
