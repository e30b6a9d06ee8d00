"""The manual says what the code does."""

import re
import runpy

import pytest

from guard.host.context import Context
from guard.policy.loading import load_policy
from tests.machine import REPOSITORY

PAGES = sorted([*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")])
BLOCKS = [
    pytest.param(block, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, block in enumerate(re.findall(r"```yaml\n(.*?)```", page.read_text(), re.S))
    if re.search(r"^(rules|programs|model|ladder):", block, re.M)
]


def test_generated_pages_are_current():
    pages = runpy.run_path(str(REPOSITORY / "docs/generate.py"))["pages"]()
    stale = [path.name for path, content in pages if path.read_text() != content]
    assert stale == [], "run python docs/generate.py"


@pytest.mark.parametrize("block", BLOCKS)
def test_examples_of_rules_and_settings_load(warm, block):
    is_rule_file = "- id:" in block or "programs:" in block
    warm.write(warm.config / ("policies/docs.yaml" if is_rule_file else "config.yaml"), block)
    policy = load_policy(Context.current(), str(warm.project))
    assert policy.problems == []
    assert all(policy.rule(identifier) for identifier in re.findall(r"- id: (\S+)", block))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*", (REPOSITORY / "README.md").read_text(), re.M)
    assert command in (REPOSITORY / ".ci/run").read_text()
