"""What the stages of one event share."""

from __future__ import annotations

from guard.core.model import Judgement, Outcome
from guard.observe.disk import DiskFacts
from guard.state import pause
from guard.state.sessions import Session
from guard.state.store import StateError, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from guard.core.model import Event, Json
    from guard.core.policy import Policy

    T = TypeVar("T")


class Run:
    """One event on its way through the pipeline."""

    def __init__(self, event: Event, policy: Policy, now: float) -> None:
        self.event = event
        self.policy = policy
        self.now = now
        self.outcome = Outcome()
        self.can_ask = event.can.ask and policy.settings["ask"] == "ask"
        self.pause = pause.current()
        self.paused = self.pause is not None
        self.facts = DiskFacts(lambda: self.session)
        self.judgement = Judgement([], [])
        # Stored before a tool runs and handed back after it. Nothing secret belongs here.
        self.memo: Json = {}
        # Further fields for the log record of this decision, such as its snapshot.
        self.details: Json = {}
        self._session: Session | StateError | None = None

    @property
    def session(self) -> Session:
        """Raises `StateError` if the state is unusable, without waiting for it a second time."""
        if self._session is None:
            event = self.event
            try:
                store = Store()
                project = self.policy.project
                self._session = Session(store, event.agent, event.session, project, self.now)
            except StateError as error:
                self._session = error
        if isinstance(self._session, StateError):
            raise self._session
        return self._session

    def state_failed(self, error: StateError) -> None:
        self._session = error

    def mask(self, value: T) -> T:
        """`value` without secrets, including those that only the call marks as secret."""
        from guard.secrets.mask import mask

        return mask((self.event.call.input if self.event.call else None, value))[1]

    def log(self, kind: str, **fields: object) -> str:
        """Append a record about this event to the compliance log, and return its id."""
        from guard.log import writer

        event = self.event
        return writer.append(
            kind,
            agent=event.agent,
            session=event.session,
            turn=self._session.turn if isinstance(self._session, Session) else None,
            cwd=event.cwd,
            project=self.policy.project,
            revision=self.policy.revision,
            **fields,
        )
