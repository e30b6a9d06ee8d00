"""The settings of the ladder."""

from __future__ import annotations

from pydantic import Field

from guard.host.schema import Section


class LadderSettings(Section):
    hard_after: int = Field(
        3, ge=1, description="Turns in which a rule is broken before it denies."
    )
