"""The settings of the compliance log."""

from __future__ import annotations

from pydantic import Field

from guard.host.schema import Section


class LogSettings(Section):
    retention_days: int = Field(365, ge=0, description="How long records are kept; 0 is for ever.")
