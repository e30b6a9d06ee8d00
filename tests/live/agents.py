"""How each real agent is pointed at the scripted model, and run for one turn.

With `careful`, an agent is set to ask before the `risky` call, and nobody is there to say yes.
"""

import json
import subprocess
from typing import ClassVar

from tests.live import packages
from tests.live.model import DONE, PROMPT, SUBTASK, Call

_TASK = {"description": "Count", "prompt": SUBTASK}
_TIMEOUT = 420
_NOTE = {"note": "Gaskets"}


class Agent:
    name = ""
    declined = ""  # what it says when it turns the risky call down
    shell_tool = ("bash", "command")
    read_tool = ("read", "path")
    search_tool = ("grep", {})

    def __init__(self, machine, model):
        self.machine = machine
        self.model = model
        self.env = {}
        self.output = ""
        self.settings = []

    def write(self, path, content):
        text = content if isinstance(content, str) else json.dumps(content, indent=2) + "\n"
        self.settings.append(self.machine.write(self.machine.home / path, text))

    def shell(self, command):
        tool, argument = self.shell_tool
        return Call(tool, {argument: command})

    def risky(self):
        return self.shell("touch unasked")

    def read(self, path):
        tool, argument = self.read_tool
        return Call(tool, {argument: str(self.machine.project / path)})

    def search(self, pattern):
        tool, arguments = self.search_tool
        return Call(tool, {"pattern": pattern} | arguments)

    def environment(self):
        scratch = self.machine.home.parent / "tmp"
        scratch.mkdir(exist_ok=True)
        path = f"{packages.FOLDER / 'node/bin'}:{self.machine.env['PATH']}"
        common = {"PATH": path, "SHELL": "/bin/bash", "TMPDIR": str(scratch)}
        return self.machine.env | common | {"PWD": str(self.machine.project)} | self.env

    def turn(self, *calls):
        self.model.script, self.model.requests = list(calls), []
        done = subprocess.run(
            [packages.program(self.name), *self.arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.machine.project,
            env=self.environment(),
            text=True,
            timeout=_TIMEOUT,
        )
        self.output = done.stdout
        print(self.output)
        assert self.model.requests, "the agent never reached the model"
        assert not self.model.script, "the agent stopped before the end of the script"


class Claude(Agent):
    name = "claude"
    delegate = Call("Agent", _TASK | {"subagent_type": "general-purpose"})
    read_note_by_mcp = Call("mcp__guard__read", _NOTE)
    declined = "needs approval"
    shell_tool = ("Bash", "command")
    read_tool = ("Read", "file_path")
    search_tool = ("Grep", {"output_mode": "content"})

    def configure(self, careful):
        self.write(".claude/settings.json", {"skipDangerousModePermissionPrompt": True})
        self.env = {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "IS_SANDBOX": "1",  # inside the namespace, the user is root
        }
        mode = "default" if careful else "bypassPermissions"
        self.arguments = ["--permission-mode", mode, "--allowedTools=Grep", "-p", PROMPT]


class Codex(Agent):
    name = "codex"
    delegate = Call("spawn_agent", {"message": SUBTASK}, "multi_agent_v1")
    read_note_by_mcp = Call("read", _NOTE, "mcp__guard")
    declined = "hook: PermissionRequest Completed"
    shell_tool = ("exec_command", "cmd")

    def configure(self, careful):
        self.write(
            ".codex/config.toml",
            f"""# Kept by hand.
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics = {{ enabled = false }}
features = {{ plugins = false, apps = false }}

[model_providers.scripted]
name = "scripted"
base_url = "{self.model.url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"

[projects."{self.machine.project}"]
trust_level = "trusted"
""",
        )
        self.env = {"SCRIPTED_KEY": "dummy"}
        mode = "--sandbox=read-only" if careful else "--dangerously-bypass-approvals-and-sandbox"
        self.arguments = ["exec", mode, PROMPT]

    def read(self, path):
        return self.shell(f"cat {path}")

    def search(self, pattern):
        return self.shell(f"grep {pattern} search.txt")

    def risky(self):
        leave_sandbox = {"sandbox_permissions": "require_escalated", "justification": "To write."}
        return Call("exec_command", {"cmd": "touch unasked"} | leave_sandbox)


class Gemini(Agent):
    name = "gemini"
    delegate = Call("invoke_agent", {"agent_name": "generalist", "prompt": SUBTASK})
    read_note_by_mcp = Call("mcp_guard_read", _NOTE)
    declined = "denied by policy"
    shell_tool = ("run_shell_command", "command")
    read_tool = ("read_file", "file_path")
    search_tool = ("grep_search", {})
    quiet: ClassVar = {
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
    }

    def configure(self, careful):
        auth = {"security": {"auth": {"selectedType": "gemini-api-key"}}}
        self.write(".gemini/settings.json", auth | self.quiet)
        self.write(".gemini/trustedFolders.json", {str(self.machine.project): "TRUST_FOLDER"})
        self.env = {
            "GEMINI_API_KEY": "dummy",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }
        self.arguments = ["-m", "gemini-2.5-pro", self.mode(careful), "-p", PROMPT]

    def mode(self, careful):
        # A headless run has no shell tool unless some command is allowed.
        return "--allowed-tools=run_shell_command(echo)" if careful else "--approval-mode=yolo"


class Qwen(Gemini):
    name = "qwen"
    delegate = Call(
        "agent", _TASK | {"subagent_type": "general-purpose", "run_in_background": False}
    )
    read_note_by_mcp = Call("mcp__guard__read", _NOTE)
    declined = "denied by permission rules"

    def configure(self, careful):
        auth = {"security": {"auth": {"selectedType": "openai"}}}
        memory = {"memory": {"enableManagedAutoMemory": False}}
        version = {"$version": 4}  # it would add this itself
        self.write(".qwen/settings.json", auth | memory | self.quiet | version)
        self.env = {
            "OPENAI_API_KEY": "dummy",
            "OPENAI_BASE_URL": f"{self.model.url}/v1",
            "OPENAI_MODEL": "scripted",
        }
        modes = [self.mode(careful), *["--approval-mode=default"] * careful]
        self.arguments = [*modes, "-p", PROMPT]


class Copilot(Agent):
    name = "copilot"
    delegate = Call(
        "task", _TASK | {"agent_type": "general-purpose", "name": "count", "mode": "sync"}
    )
    read_note_by_mcp = Call("guard-read", _NOTE)
    declined = "Permission denied"
    read_tool = ("view", "path")
    search_tool = ("grep", {"output_mode": "content"})

    def configure(self, careful):
        self.machine.write(
            self.machine.home / ".copilot/config.json",
            json.dumps({"trustedFolders": [str(self.machine.project)]}),
        )
        self.env = {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_PROVIDER_API_KEY": "dummy",
            "COPILOT_PROVIDER_MAX_PROMPT_TOKENS": "128000",
            "COPILOT_MODEL": "scripted",
            "XDG_CACHE_HOME": str(packages.FOLDER / "copilot/cache"),  # it unpacks itself there
        }
        self.arguments = ["-p", PROMPT, *["--allow-all-tools"] * (not careful)]

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Run it"})


class OpenCode(Agent):
    name = "opencode"
    delegate = Call("task", _TASK | {"subagent_type": "general"})
    read_note_by_mcp = Call("guard_read", _NOTE)
    declined = "auto-rejecting"
    read_tool = ("read", "filePath")
    schema = "https://opencode.ai/config.json"  # it would add this itself

    def configure(self, careful):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": "dummy"},
            "models": {"scripted": {"limit": {"context": 128000, "output": 4096}}},
        }
        config = {
            "$schema": self.schema,
            "snapshot": False,  # when one is slow, Kilo stops to ask about it
            "model": "local/scripted",
            "provider": {"local": provider},
            "permission": {"bash": "ask" if careful else "allow", "read": "allow"},
        }
        self.write(f".config/{self.name}/{self.name}.json", config)
        offline = ("MODELS_FETCH", "AUTOUPDATE", "LSP_DOWNLOAD")
        self.env = {f"{self.name.upper()}_DISABLE_{name}": "1" for name in offline}
        self.env["npm_config_offline"] = "true"
        self.arguments = ["run", PROMPT]


class Pi(Agent):
    name = "pi"
    read_note_by_mcp = Call(
        "codemode", {"code": f"return await tools.mcp__guard__read({json.dumps(_NOTE)})"}
    )
    declined = "NOT-CONFIRMED"

    def configure(self, careful):
        provider = {
            "baseUrl": f"{self.model.url}/v1",
            "api": "openai-completions",
            "apiKey": "dummy",
            "models": [{"id": "scripted", "contextWindow": 128000}],
        }
        self.write(".pi/agent/models.json", {"providers": {"local": provider}})
        self.write(".pi/agent/trust.json", {str(self.machine.project): True})
        if careful:  # Pi asks only through an extension
            self.write(
                ".pi/agent/extensions/permissions.js",
                'export default (pi) => pi.on("tool_call", async (_, ctx) =>'
                ' (await ctx.ui.confirm("Run?", ""))'
                ' ? undefined : { block: true, reason: "NOT-CONFIRMED" });',
            )
        self.env = {"PI_OFFLINE": "1"}
        tools = {"defaultTools": ["+grep"]}
        self.write(".pi/agent/settings.json", tools)
        self.arguments = ["--provider", "local", "--model", "scripted", "-p", PROMPT]


class OpenClaw(Agent):
    name = "openclaw"
    delegate = Call("tool_call", {"id": "sessions_spawn", "args": {"task": SUBTASK}})
    read_note_by_mcp = Call("tool_call", {"id": "guard__read", "args": _NOTE})
    declined = "Exec approval"
    shell_tool = ("exec", "command")
    search = Codex.search

    def configure(self, careful):
        provider = {
            "baseUrl": f"{self.model.url}/v1",
            "apiKey": "dummy",
            "api": "openai-completions",
            "models": [{"id": "scripted", "name": "scripted", "contextWindow": 128000}],
        }
        defaults = {
            "model": {"primary": "local/scripted"},
            "workspace": str(self.machine.project),
            "skipBootstrap": True,
        }
        config = {"models": {"providers": {"local": provider}}, "agents": {"defaults": defaults}}
        if careful:
            config["tools"] = {"exec": {"security": "allowlist", "ask": "on-miss"}}
        self.write(".openclaw/openclaw.json", "// Kept by hand.\n" + json.dumps(config, indent=2))
        self.env = {"NODE_COMPILE_CACHE": str(packages.FOLDER / "openclaw/compile-cache")}
        self.arguments = ["agent", "--local", "--agent", "main", "--message", PROMPT]


class Hermes(Agent):
    name = "hermes"
    delegate = Call("delegate_task", {"goal": SUBTASK})
    read_note_by_mcp = Call("mcp__guard__read", _NOTE)
    declined = "denying command"
    shell_tool = ("terminal", "command")
    read_tool = ("read_file", "path")
    search_tool = ("search_files", {"path": "search.txt"})

    def configure(self, careful):
        self.write(
            ".hermes/config.yaml",
            f"""# Kept by hand.
model:
  provider: custom
  default: scripted
  base_url: {self.model.url}/v1
  api_key: dummy
  context_length: 128000
security: {{tirith_enabled: false, allow_lazy_installs: false}}
approvals: {{mode: manual, timeout: 2}}
mcp_discovery_timeout: 20
""",
        )
        self.arguments = ["chat", "-Q", *["--yolo"] * (not careful), "-q", PROMPT]

    def risky(self):
        return self.shell("sh -c 'touch unasked'")


class Kilo(OpenCode):
    name = "kilo"
    schema = "https://app.kilo.ai/config.json"


class Cline(Agent):
    name = "cline"
    delegate = Call("spawn_agent", {"systemPrompt": "Count.", "task": SUBTASK})
    read_note_by_mcp = Call("guard__read", _NOTE)
    declined = "requires approval"
    search = Codex.search  # with ripgrep, its own tool gives only positions

    def configure(self, careful):
        settings = {
            "provider": "openai-compatible",
            "apiKey": "dummy",
            "model": "scripted",
            "baseUrl": f"{self.model.url}/v1",
        }
        provider = {"settings": settings, "updatedAt": "2026-01-01T00:00:00.000Z"}
        providers = {"openai-compatible": provider | {"tokenSource": "manual"}}
        self.machine.write(  # it writes the time of each use there
            self.machine.home / ".cline/data/settings/providers.json",
            json.dumps({"version": 1, "providers": providers}),
        )
        self.env = {"CLINE_NO_AUTO_UPDATE": "1", "CLINE_TELEMETRY_DISABLED": "1"}
        self.env["CLINE_PLUGIN_IMPORT_TIMEOUT_MS"] = "120000"
        approve = "false" if careful else "true"
        self.arguments = ["--act", "--auto-approve", approve, "-P", "openai-compatible", PROMPT]

    def run_unattended(self):
        """Its default for a prompt: fewer tools, of which one ends the run."""
        del self.arguments[:3]
        summary = {"summary": f"{DONE} Nothing is left.", "verified": True}
        self.model.closing_call = Call("submit_and_exit", summary)

    def shell(self, command):
        return Call("run_commands", {"commands": [command]})

    def read(self, path):
        return Call("read_files", {"files": [{"path": str(self.machine.project / path)}]})


class Droid(Agent):
    name = "droid"
    read_note_by_mcp = Call("guard___read", _NOTE)
    declined = "insufficient permission"
    read_tool = ("Read", "file_path")

    def configure(self, careful):
        model = {
            "model": "scripted",
            "displayName": "scripted",
            "baseUrl": f"{self.model.url}/v1",
            "apiKey": "dummy",
            "provider": "generic-chat-completion-api",
        }
        self.write(".factory/settings.json", {"customModels": [model]})
        self.env = {"FACTORY_DROID_AUTO_UPDATE_ENABLED": "false"}
        mode = ["--skip-permissions-unsafe"] * (not careful)
        self.arguments = ["exec", *mode, "-m", "custom:scripted-0", PROMPT]

    def shell(self, command):
        risk = {"riskLevel": "medium", "riskLevelReason": "It writes."}
        return Call("Execute", {"command": command, "summary": "Run it"} | risk)


class OpenHands(Agent):
    name = "openhands"
    read_note_by_mcp = Call("read", _NOTE | {"security_risk": "LOW"})

    def configure(self, careful):
        assert not careful, "a headless run approves everything"
        self.env = {
            "LLM_API_KEY": "dummy",
            "LLM_MODEL": "openai/scripted",
            "LLM_BASE_URL": f"{self.model.url}/v1",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        }
        self.arguments = ["--headless", "--override-with-envs", "-t", PROMPT]

    def shell(self, command):
        return Call("terminal", {"command": command, "security_risk": "LOW"})

    def read(self, path):
        view = {"command": "view", "path": str(self.machine.project / path)}
        return Call("file_editor", view | {"security_risk": "LOW"})


_ALL = (Claude, Codex, Gemini, Qwen, Copilot, OpenCode, Pi, OpenClaw, Hermes)
AGENTS = {agent.name: agent for agent in (*_ALL, Kilo, Cline, Droid, OpenHands)}


def all_but(*names):
    return [name for name in AGENTS if name not in names]
