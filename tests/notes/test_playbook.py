"""A change to a note that is always primed asks the person."""

import pytest

from tests.notes.agent import primed_agent
from tests.notes.sample import fill

ASKED = [
    "echo x > VAULT/Playbook.md",
    "sed -i s/Never/Always/ VAULT/playbook.MD",
    "cp notes.txt VAULT/Playbook.md",
    "mv VAULT/index.md VAULT/Playbook.md",
    "mv VAULT/Playbook.md VAULT/office/",
    "cd VAULT && rm *.md",
    "rm -r VAULT",
    "echo x > .guard/notes/Playbook.md",
    "guard notes add --tag 'a b' ' playbook.md' text",
    "echo text | guard notes add --project PLAYBOOK",
]
PASSED = [
    "cat VAULT/Playbook.md",
    "cp VAULT/Playbook.md copy.md",
    "echo x >> VAULT/office/Playbook.md",
    "echo x >> VAULT/office/Coffee.md",
    "echo x > Playbook.md",
    "guard notes add Lesson 'See the playbook'",
    "guard notes show Playbook",
]


def asks(agent, action):
    return "[notes.playbook]" in agent.call(action).said


def test_which_calls_ask(warm):
    fill(warm)
    agent = primed_agent(warm)
    commands = {text.replace("VAULT", str(warm.vault)): text for text in ASKED + PASSED}
    assert [text for shell, text in commands.items() if asks(agent, {"shell": shell})] == ASKED
    for title, expected in (("Playbook", True), ("Playbook tips", False)):
        remember = {"mcp": "remember", "server": "guard", "arguments": {"title": title}}
        assert asks(agent, remember) == expected


@pytest.mark.parametrize("setting", ["~/link", "${HOME}/My [notes]", "../../My [notes]"])
def test_wherever_the_vault_is(warm, setting):
    playbook = warm.write(warm.home / "My [notes]/Playbook.md", "Be careful.")
    (warm.home / "link").symlink_to(playbook.parent)
    agent = primed_agent(warm, f"vault: '{setting}'")
    outcome = agent.call({"effect": "write", "path": str(playbook), "content": "Be bold."})
    assert (outcome.verdict, "[notes.playbook]" in outcome.said) == ("ask", True)
