"""Where the vault is, for the rules' `{vault}`."""

from __future__ import annotations

import posixpath

from guard.core.wildcards import comparable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.facts import Facts


def vault_path(setting: str | None, facts: Facts) -> str:
    home = facts.places["~"]
    if not setting:
        return facts.places.get("{data}", f"{home}/.local/share/guard") + "/vault"
    if "$" in setting:
        from string import Template

        template = Template(setting)
        values = {name: facts.variable(name) for name in template.get_identifiers()}
        setting = template.safe_substitute({name: value for name, value in values.items() if value})
    if f"{setting}/".startswith("~/"):
        setting = home + setting[1:]
    return posixpath.normpath(posixpath.join(facts.places["{config}"], comparable(setting)))
