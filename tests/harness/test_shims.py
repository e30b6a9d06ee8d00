"""The JavaScript shims as installed, driven by stand-ins for their agents' plugin interfaces."""

import json
import shutil

import pytest

from guard.harness import registry
from guard.host.context import Context
from guard.install.target import Target
from tests.machine import BIN
from tests.notes.sample import TASK, fill

# Each defines `prompt(text)`, which gives what is added to a turn, and `compact()`.
AGENTS = {
    "opencode": """
        const hooks = await shim.Guard({ directory: process.cwd() });
        const prompt = async (text) => {
          const output = { message: { id: "m" }, parts: [{ type: "text", text }], system: [] };
          await hooks["chat.message"]({ sessionID: "s" }, output);
          await hooks["experimental.chat.system.transform"]({ sessionID: "s" }, output);
          return output;
        };
        const compact = () =>
          hooks.event({ event: { type: "session.compacted", properties: { sessionID: "s" } } });
    """,
    "pi": """
        const ctx = { cwd: process.cwd(), sessionManager: { getSessionId: () => "s" } };
        const send = (type, event) => handlers[type]({ type, ...event }, ctx);
        shim.default({ on });
        await send("session_start", { reason: "startup" });
        const prompt = (prompt) => send("before_agent_start", { prompt });
        const compact = () => send("session_compact");
    """,
    "openclaw": """
        const ctx = { sessionId: "s", sessionKey: "k", workspaceDir: process.cwd() };
        shim.default.register({ on, registerAgentToolResultMiddleware() {} });
        const prompt = (prompt) => handlers.before_prompt_build({ prompt }, ctx);
        const compact = () => handlers.after_compaction({}, ctx);
    """,
}
SESSION = """
    import * as shim from "./shim.mjs";
    const handlers = {{}};
    const on = (name, handler) => (handlers[name] = handler);
    {agent}
    const turns = [await prompt({task}), await prompt({task})];
    await compact();
    for (const turn of [...turns, await prompt({task})]) console.log(JSON.stringify(turn));
"""


@pytest.mark.parametrize("agent", AGENTS)
def test_a_note_comes_again_after_a_compaction_and_the_playbook_stays(warm, agent):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    fill(warm)
    target = Target(
        Context.current(), registry.load_spec(Context.current(), agent), str(warm.project)
    )
    warm.write("shim.mjs", next(target.plugin(str(BIN / "guard-hook"))).text)
    script = warm.write("session.mjs", SESSION.format(agent=AGENTS[agent], task=json.dumps(TASK)))
    done = warm.run("node", script)
    assert done.stderr == ""
    turns = done.stdout.splitlines()
    assert [turn.count("DynamoDB") for turn in turns] == [1, 0, 1]
    assert [turn.count("Friday") for turn in turns] == [1, 1, 1]


@pytest.mark.parametrize(("on_error", "is_held"), [("pass", False), ("deny", True)])
def test_on_error_says_what_a_shim_does_without_guard(warm, on_error, is_held):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    warm.write(warm.config / "config.yaml", f"on_error: {on_error}")
    context, missing = Context.current(), str(warm.home / "gone/guard-hook")
    for agent, name in (("opencode", "shim.mjs"), ("hermes", "shim.py")):
        target = Target(context, registry.load_spec(context, agent), str(warm.project))
        warm.write(name, next(target.plugin(missing)).text)
    call = """
        import * as shim from "./shim.mjs";
        const hooks = await shim.Guard({ directory: process.cwd() });
        await hooks["tool.execute.before"]({ tool: "bash", sessionID: "s" }, { args: {} });
    """
    done = warm.run("node", warm.write("call.mjs", call))
    assert (done.returncode != 0 and "guard is not running" in done.stderr) == is_held
    script = "import shim; print('deny' in shim._send('pre_tool_call', 'terminal', {}))"
    assert warm.run(BIN / "python", "-c", script).stdout.strip() == str(is_held)
