"""The format of `config.yaml`."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from guard.host.schema import Section
from guard.policy.schema import Conditions, Texts, VariableName
from guard.policy.settings.ladder import LadderSettings
from guard.policy.settings.log import LogSettings
from guard.policy.settings.notes import NotesSettings


class Override(Section):
    action: Literal["off", "log", "warn", "consult", "ask", "deny"] | None = None
    exempt: Texts = Field([], description="Paths, or folders of calls, where the rule is silent.")
    unless: Conditions = Field([], description="Further exceptions, as in a rule.")
    opt_in: VariableName | None = Field(None, description="A variable that lets one command pass.")
    ladder: bool | None = None


def _override(value: Any) -> Any:
    if value is False:
        return {"action": "off"}
    return {"action": value} if isinstance(value, str) else value


def _version(value: Any) -> Any:
    if isinstance(value, float):  # YAML has read 1.10 as 1.1
        raise ValueError("write all three numbers of the version, as in 1.2.0")
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9}){0,2}", str(value)):
        raise ValueError("should be a version such as 1.2.0")
    return str(value)


class UndoSettings(Section):
    snapshot_mb: int = Field(
        200,
        ge=0,
        description="Room for a project's unsaved work, or a snapshot; 0 turns copies off.",
    )
    total_mb: int = Field(2000, ge=1, description="The size of all copies together.")
    days: int = Field(14, ge=1, description="How long a restore point is kept.")


class Settings(NotesSettings):
    version: Literal[1] = 1
    packs: dict[str, bool] = Field({}, description="Rule files turned on or off, by name.")
    rules: dict[
        str,
        Annotated[Override, BeforeValidator(_override, json_schema_input_type=Override | str)],
    ] = Field({}, description="Changes to single rules, by id: an action, `off`, or a mapping.")
    lists: dict[str, Texts] = Field({}, description="Patterns added to the named lists.")
    ask: Literal["ask", "deny"] = Field("ask", description="`deny` suits unattended runs.")
    on_error: Literal["pass", "deny"] = Field(
        "pass", description="What happens to a call that guard fails to judge."
    )
    learn_from_chat: bool = Field(
        True, description="Whether a lasting correction in your prompt becomes a rule or a note."
    )
    mask_secrets: bool = Field(True, description="Whether secrets in tool output are masked.")
    locked: Texts = Field(
        [], description="For the organisation: built-in rules that none may loosen, by id or glob."
    )
    approvable: Texts = Field(
        [], description="For the organisation: its refusals that `guard approve` may lift once."
    )
    min_version: Annotated[str, BeforeValidator(_version)] | None = Field(
        None, description="For the organisation: the oldest guard that may be used."
    )
    undo: UndoSettings = Field(default_factory=UndoSettings.model_construct)
    ladder: LadderSettings = Field(default_factory=LadderSettings.model_construct)
    log: LogSettings = Field(default_factory=LogSettings.model_construct)
