"""The settings of the vault, the gate, the verifier and the model."""

from __future__ import annotations

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from guard.host.schema import Section
from guard.policy.settings.model import ModelSettings


class VerifierSettings(Section):
    """How a note that the agent has read is judged against its task."""

    mode: Literal["warn", "require", "off"] = Field(
        "warn",
        description="After an off-topic read, `warn` names better notes and `require` also closes"
        " the gate again. GUARD_VERIFY_MODE overrides it.",
    )
    high: float = Field(
        0.65,
        ge=0,
        le=1,
        description="A note with this score or more is relevant. GUARD_VERIFY_HIGH overrides it.",
    )
    low: float = Field(
        0.15,
        ge=0,
        le=1,
        description="A note with this score or less is off-topic, if another note fits the task"
        " well. GUARD_VERIFY_LOW overrides it.",
    )
    always_relevant: list[str] = Field(
        ["Playbook.md"],
        description="Titles, paths, folders or glob patterns of notes that suit any task."
        " GUARD_VERIFY_ALWAYS_RELEVANT, separated by commas, overrides it.",
    )

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low > self.high:
            raise ValueError(f"`low` ({self.low}) must not be above `high` ({self.high})")
        return self


class NotesSettings(Section):
    vault: str | None = Field(
        None,
        description="The folder of Markdown notes. A relative path starts at the folder of"
        " config.yaml. The default is ~/.local/share/guard/vault.",
    )
    gate: Literal["relevant", "strict", "off"] = Field(
        "relevant",
        description="`relevant` hands over the notes that match a prompt. `strict` holds each"
        " turn's first action until the agent has read or searched the vault.",
    )
    vault_servers: list[str] = Field(
        [],
        description="MCP servers, besides guard's own, whose tools read or search the vault.",
    )
    note_sources: list[str] = Field(
        [],
        description="More notes, which guard searches and never writes. Each is the name of an"
        " agent, such as `claude`, for that agent's own memory, or the path of a folder.",
    )
    embedding_model: str | None = Field(
        None,
        description="The local model for search by meaning: a name on Hugging Face, or the path of"
        " a folder. `guard notes model` fetches it and sets this.",
    )
    verifier: VerifierSettings = Field(
        default_factory=lambda: VerifierSettings.model_validate({}),
        description="How a note that the agent has read is judged against its task.",
    )
    model: ModelSettings = Field(
        default_factory=lambda: ModelSettings.model_validate({}),
        description="The model that decides what keywords cannot. Off unless configured.",
    )

    @field_validator("gate", mode="before")
    @classmethod
    def _false_is_off(cls, value: object) -> object:
        """Tools that write YAML 1.1 turn `off` into `false`."""
        return "off" if value is False else value
