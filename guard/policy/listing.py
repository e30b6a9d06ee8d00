"""Which of a source's files are loaded, and which look as if they were meant to be."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field

from guard.core.errors import describe
from guard.host import files
from guard.host.context import Context
from guard.policy.sources import LOCK_FILE, MISNAMED_FOLDERS, Source, is_yaml

_CONFIG_NAMES = ("config.yaml", "config.yml")
# Endings with which a person or a tool puts a file aside.
_SET_ASIDE = re.compile(
    r"(~|#|\.(bak|backup|old|orig|rej|save|sw.|tmp|off|disabled|example|sample|dist|md))$", re.I
)
_NEARLY_YAML = re.compile(r"\.(ya?ml\b|ya?ml.$|yam$|yal$|ymal$|yalm$|ylm$)", re.I)
_HOLDS_RULES = re.compile(r"""^[{\s]{0,8}["']?(rules["']?:\s*[-\[#]|programs["']?:)""", re.M)
_SNIFFED_BYTES = 16 << 10


@dataclass
class Listing:
    config: str = ""
    lock: str = ""
    rule_files: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def loaded(self) -> list[str]:
        return [path for path in (self.config, self.lock, *self.rule_files) if path]


def of(context: Context, source: Source) -> Listing:
    listing = Listing()

    def skip(path: str, why: str) -> None:
        shown = context.abbreviate(source.folder + path.removeprefix(source.read_from))
        listing.problems.append(f"{shown} is not loaded: {why}.")

    try:
        top, below = [] if source.pack else source.top_files(), source.policy_files()
    except OSError as error:
        return Listing(problems=[f"{describe(error)}. The files of that layer are not in force."])
    for path in sorted(top, key=lambda path: os.path.basename(path) not in _CONFIG_NAMES):
        name = os.path.basename(path).lower()
        if name.endswith(_CONFIG_NAMES):
            if listing.config:
                skip(path, f"the settings are in {os.path.basename(listing.config)}")
            listing.config = listing.config or path
        elif name == LOCK_FILE:
            listing.lock = path
        elif name in MISNAMED_FOLDERS and os.path.isdir(path):
            skip(path, "the folder of rule files is named `policies`")
        elif name.startswith("config.") and _NEARLY_YAML.search(name) and not _is_aside(name):
            skip(path, "the file of settings is named `config.yaml`")
        elif is_yaml(name) and _holds_rules(path):
            skip(path, "rule files go in the folder `policies`")
    for path in below:
        name = os.path.basename(path)
        if os.path.isdir(path):
            skip(path, "it is a link to a folder, or lies too deep")
        elif is_yaml(name):
            listing.rule_files.append(path)
        elif not _is_aside(name) and (_NEARLY_YAML.search(name) or _holds_rules(path)):
            skip(path, "the name of a rule file ends in `.yaml` or `.yml`")
    return listing


def _is_aside(name: str) -> bool:
    return _SET_ASIDE.search(name) is not None


def _holds_rules(path: str) -> bool:
    try:
        return bool(_HOLDS_RULES.search(files.decode(files.read_bytes(path, _SNIFFED_BYTES))))
    except OSError:
        return False
