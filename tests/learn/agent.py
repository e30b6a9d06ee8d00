"""An agent whose events go through the whole pipeline, in this process."""

import os
import time
import uuid

from guard.core.model import Abilities, Event
from guard.host.context import Context
from guard.pipeline.runner import process
from guard.policy.examples import as_call
from guard.policy.loading import load_policy

DAY = 86400


class Agent:
    def __init__(self, machine, session="s1", *, days_ago=0):
        self._cwd, self._session, self._offset = str(machine.project), session, days_ago * DAY

    def send(self, kind, **fields):
        can = Abilities(block=True, ask=True, context=10_000)
        event = Event(kind, agent="claude", cwd=self._cwd, session=self._session, can=can, **fields)
        context = Context(os.environ, self._cwd, now=time.time() - self._offset)
        outcome = process(context, event, load_policy(context, self._cwd)).outcome
        assert not [notice for notice in outcome.notices if "failed" in notice]
        return outcome

    def turn(self):
        self.send("turn_start", prompt="go on", human=True)
        return self

    def call(self, example, *, succeeded=True, output="", confirmed=False):
        """Make a call, which runs unless it is held. Returns its verdict."""
        call = as_call(example)
        call.id = uuid.uuid4().hex
        before = self.send("before_tool", call=call)
        self.told = "\n".join(before.reasons + before.context)
        self.notices = before.notices
        if before.verdict == "pass" or confirmed:
            after = self.send("after_tool", call=call, succeeded=succeeded, output=output)
            self.notices += after.notices
        return "warn" if "breaks a rule" in self.told else before.verdict
