"""The `model` section of the settings."""

from __future__ import annotations

import shlex
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from guard.host.schema import Section


class ModelSettings(Section):
    """The model that decides what keywords cannot."""

    provider: Literal["off", "anthropic", "command"] = Field(
        "off", description="`anthropic` calls the API. `command` is implied by setting `command`."
    )
    name: str = Field("claude-haiku-4-5", description="The Anthropic model.")
    api_key_env: str = Field(
        "ANTHROPIC_API_KEY", description="The environment variable that holds the API key."
    )
    base_url: str = Field("https://api.anthropic.com", description="Where the API is.")
    command: list[str] | str = Field(
        [],
        description="A headless command, such as `claude -p`, that reads a prompt on standard"
        " input and prints the answer. It is not run through a shell.",
    )

    @field_validator("command")
    @classmethod
    def _split(cls, value: list[str] | str) -> list[str]:
        return shlex.split(value) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if "provider" not in self.model_fields_set:
            if self.command:
                self.provider = "command"
            elif self.model_fields_set:
                raise ValueError("add `provider: anthropic` or a `command` to turn the model on")
        if self.provider == "command" and not self.command:
            raise ValueError("`provider: command` needs a `command`")
        return self
