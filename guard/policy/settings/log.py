"""The settings of the compliance log."""

from __future__ import annotations

from pydantic import Field

from guard.host.schema import Section


class ExportSettings(Section):
    endpoint: str | None = Field(
        None,
        pattern=r"^https?://[^/\s]\S*$",
        description="An OTLP/HTTP collector, to which the log is then sent in the background."
        " It takes the place of the address in the `OTEL_*` variables.",
    )
    enabled: bool = Field(
        False, description="Send in the background to the collector that `OTEL_*` variables name."
    )
    headers: dict[str, str] = Field({}, description="Further headers for each request.")
    commands: bool = Field(
        True, description="If false, no command, tool input, message or prompt is sent."
    )


class LogSettings(Section):
    retention_days: int = Field(365, ge=0, description="How long records are kept; 0 is for ever.")
    export: ExportSettings = Field(default_factory=lambda: ExportSettings.model_validate({}))
