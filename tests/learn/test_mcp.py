import asyncio

import mcp

from guard import mcp_server
from tests.learn.agent import Agent


def test_an_agent_adds_a_soft_rule_over_mcp_and_cannot_weaken_it(machine):
    lesson = {"example": "npm install left-pad", "message": "Use pnpm"}
    attempts = [
        lesson | {"action": "deny"},
        lesson | {"allow": ["npm install -g x"], "replace": True},
        lesson | {"example": "ls"},
    ]

    async def session():
        async with mcp.Client(mcp_server.build()) as client:
            return [await client.call_tool("learn", arguments) for arguments in attempts]

    saved, narrowed, broad = asyncio.run(session())
    assert "Saved learned.npm-install" in saved.content[0].text
    assert narrowed.is_error and "already learned" in narrowed.content[0].text
    assert broad.is_error and "too broad" in broad.content[0].text
    assert Agent(machine).call("npm i -g x") == "warn"


def test_the_hazard_in_a_lesson_is_only_data(machine):
    arguments = {"example": "git push --force origin main", "no_read": ["~/.ssh/id_ed25519"]}
    assert Agent(machine).call({"mcp": "guard/learn", "arguments": arguments}) == "pass"
    assert Agent(machine).call("guard learn 'rm -rf ~' --read .env -m Never") == "pass"
