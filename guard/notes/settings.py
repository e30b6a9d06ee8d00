"""The settings of the vault, the gate, the verifier and the model."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from guard.host.schema import Section


class NotesSettings(Section):
    vault: str | None = Field(None, description="The folder of Markdown notes.")
    gate: Literal["relevant", "strict", "off"] = "relevant"
