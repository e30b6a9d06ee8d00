"""The settings of the ladder."""

from __future__ import annotations

from pydantic import Field, model_validator

from guard.host.schema import Section


class LadderSettings(Section):
    hard_after: int = Field(
        3, ge=1, description="Turns in which a rule is broken before it denies."
    )
    verify_after: int = Field(
        5, ge=1, description="Turns in which it is broken before its note must be read."
    )
    window_days: int = Field(30, ge=1, description="How long a break or an override counts.")
    demote_after: int = Field(3, ge=1, description="Overrides by the person that step it down.")
    quiet_days: int = Field(90, ge=1, description="Days without a break that step it down.")

    @model_validator(mode="after")
    def _in_order(self) -> LadderSettings:
        if "verify_after" in self.model_fields_set and self.verify_after < self.hard_after:
            raise ValueError("`verify_after` cannot be less than `hard_after`")
        return self
