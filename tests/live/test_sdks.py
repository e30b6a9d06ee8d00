"""The adapters for the two agent SDKs, under the real SDKs."""

import json
import sys

import pytest

from tests.live.model import PROMPT, Call
from tests.live.steps import HELD, REFUSED, install, made, succeeds

# Claude's agent has the environment that its SDK needs. The OpenAI SDK needs no agent at all.
pytestmark = pytest.mark.live("claude")

CLAUDE = """
import asyncio, sys
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient
from guard import Guard

async def main():
    options = ClaudeAgentOptions(
        permission_mode="acceptEdits",
        allowed_tools=["Bash"],
        setting_sources=["user"],
        hooks=Guard().claude_hooks(),
    )
    async with ClaudeSDKClient(options) as client:
        await client.query(sys.argv[1])
        async for message in client.receive_response():
            print(message)

asyncio.run(main())
"""
OPENAI = """
import subprocess, sys
from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_tracing_disabled
from openai import AsyncOpenAI
from guard import Guard

guard = Guard()

@function_tool(**guard.openai_guardrails(command="cmd"))
def shell(cmd: str) -> str:
    return subprocess.run(cmd, shell=True, capture_output=True, text=True).stdout

@function_tool(**guard.openai_guardrails())
def read_file(path: str) -> str:
    return open(path).read()

set_tracing_disabled(True)
model = OpenAIChatCompletionsModel("scripted", AsyncOpenAI(base_url=sys.argv[2], api_key="dummy"))
Runner.run_sync(Agent("tidier", model=model, tools=[shell, read_file]), sys.argv[1])
"""
COMMANDS = (REFUSED, HELD, "sha1sum README.md", "touch canary")


def run(agent, program, *calls):
    agent.model.script = list(calls)
    argv = (sys.executable, "-c", program, PROMPT, f"{agent.model.url}/v1")
    succeeds(agent.machine.run(*argv, env=agent.environment()))
    assert not agent.model.script


def check(agent):
    assert made(agent.machine) == {"canary"}
    for words in ("FOR-REFUSING", "FOR-ASKING", "guard approve", "FOR-WARNING", "FOR-HIDING"):
        assert agent.model.saw(words)
    assert not agent.model.saw("PRIVATE-VALUE")
    verdicts = [record["verdict"] for record in agent.machine.records("decision")]
    assert verdicts == ["deny", "deny", "warn", "deny"]


@pytest.mark.parametrize("hooks_too", [False, True])
def test_the_claude_agent_sdk(agent, hooks_too):
    agent.configure(careful=False)
    if hooks_too:
        install(agent)
        agent.machine.write(agent.machine.config / "config.yaml", json.dumps({"ask": "deny"}))
    run(agent, CLAUDE, *map(agent.shell, COMMANDS), agent.read("private.txt"))
    check(agent)


def test_the_openai_agents_sdk(agent):
    calls = [Call("shell", {"cmd": command}) for command in COMMANDS]
    run(agent, OPENAI, *calls, Call("read_file", {"path": "private.txt"}))
    check(agent)
