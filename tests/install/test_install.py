import json
import os
import signal
import sys
import tomllib

import pytest

from guard.harness import registry
from guard.host import schedulers
from guard.host.context import Context
from guard.install import manifest

THEIRS = {"hooks": [{"type": "command", "command": "other-tool check"}]}
SETTINGS = {
    ".claude/settings.json": json.dumps({"model": "opus", "hooks": {"PreToolUse": [THEIRS]}}),
    ".codex/hooks.json": json.dumps({"hooks": {"PreToolUse": [THEIRS]}}, indent=4),
    ".codex/config.toml": '# Mine.\nmodel = "gpt"\n\n[mcp_servers.other] # Mine.\ncommand = "x"',
    ".gemini/settings.json": '{\r\n  // Mine.\r\n  "theme": "dark"\r\n}\r\n',
    ".qwen/settings.json": "",
    ".cursor/hooks.json": '{"version": 1, "hooks": {"preToolUse": [{"command": "other-tool"}]}}',
    ".hermes/config.yaml": "# Mine.\nplugins:\n  enabled:\n    - other # Mine.\n\nmodel: x\n",
    ".openclaw/openclaw.json": "{\n  // Mine.\n  plugins: { allow: ['other'], },\n}\n",
}


def tree(machine):
    """Every file and folder but guard's own."""
    found = (path for path in machine.home.rglob("*") if ".local" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in found}


def read(path):
    return (tomllib if path.suffix == ".toml" else json).loads(path.read_text())


def edit(path, change):
    data = read(path)
    change(data)
    path.write_text(json.dumps(data, indent=2))


@pytest.fixture
def settings(machine):
    return {name: machine.write(machine.home / name, text) for name, text in SETTINGS.items()}


def test_every_agent_installs_once_and_uninstalls_to_the_byte(cli, machine, settings):
    before = tree(machine)
    cli("install", "--mcp", *registry.names(Context.current()))
    installed, record = tree(machine), manifest.load(Context.current())
    for name, path in settings.items():
        assert path.read_bytes() != before[path]
        for mark in ("Mine.", "other"):
            assert path.read_text().count(mark) == SETTINGS[name].count(mark)
    backups = {path.read_bytes() for path in (machine.state / "backups").iterdir()}
    assert backups == {before[path] for path in settings.values()}
    assert (machine.vault / "Playbook.md").exists()

    assert cli("install").count("nothing to change") == 14
    assert (tree(machine), manifest.load(Context.current())) == (installed, record)

    cli("uninstall")
    assert tree(machine) == before
    assert manifest.load(Context.current()).installs == []


def test_uninstall_keeps_what_was_written_since(cli, machine, settings):
    cli("install", "--mcp", "claude", "codex", "gemini", "hermes", "openclaw")
    notes = {".toml": "\n# Later.\n", ".yaml": "# Later.\n", ".json": "\n\n"}
    for path in settings.values():
        path.write_bytes(path.read_bytes() + notes[path.suffix].encode())
    cli("uninstall")
    for name, path in settings.items():
        assert path.read_text().split() == (SETTINGS[name] + notes[path.suffix]).split()


def test_only_a_full_uninstall_removes_the_checkpoint_timer(cli, machine, monkeypatch):
    for name in ("systemctl", "launchctl"):
        machine.write(machine.home / "bin" / name, '#!/bin/sh\necho "$*" > ~/told').chmod(0o755)
    monkeypatch.setenv("PATH", str(machine.home / "bin"))
    cli("checkpoint", "install-timer")
    cli("uninstall", "claude")
    cli("uninstall", "--project")
    assert "timer: would remove" in cli("uninstall", "--dry-run")
    assert all(map(os.path.exists, schedulers.native(Context.current()).paths))
    assert "Nothing to remove" not in cli("uninstall")
    assert not any(map(os.path.exists, schedulers.native(Context.current()).paths))
    assert (machine.home / "told").read_text().split() == list(
        schedulers.native(Context.current()).stop[1:]
    )


def test_without_the_mcp_extra_the_way_to_get_it_is_a_path(cli, machine, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "'.[mcp]'" in cli("install", "claude", "--mcp", status=1)
    assert "'.[mcp]'" in cli("mcp", status=1)
    assert not (machine.home / ".claude").exists()


def test_a_hook_that_was_put_in_guards_group_survives(cli, machine):
    cli("install", "claude")
    path = machine.home / ".claude/settings.json"
    edit(path, lambda data: data["hooks"]["PreToolUse"][0]["hooks"].extend(THEIRS["hooks"]))
    assert "nothing to change" in cli("install", "claude")
    cli("uninstall", "claude")
    assert read(path) == {"hooks": {"PreToolUse": [{"matcher": "*"} | THEIRS]}}


def test_a_hook_wired_by_hand_is_replaced_not_doubled(cli, machine):
    by_hand = {"matcher": "Bash", "hooks": [{"type": "command", "command": "guard-hook claude"}]}
    hooks = {"hooks": {"PreToolUse": [by_hand, by_hand]}}
    path = machine.write(machine.home / ".claude/settings.json", json.dumps(hooks))
    assert "not on record" in cli("uninstall", status=1)
    cli("install", "claude")
    assert [group["matcher"] for group in read(path)["hooks"]["PreToolUse"]] == ["*"]
    cli("uninstall")
    assert "guard-hook" not in path.read_text()


def test_codex_goes_on_trusting_a_hook_that_came_after_guards(cli, machine):
    cli("install", "codex")
    hooks, config = machine.home / ".codex/hooks.json", machine.home / ".codex/config.toml"
    edit(hooks, lambda data: data["hooks"]["PreToolUse"].append(THEIRS))
    with config.open("a") as file:
        file.write(f'[hooks.state."{hooks}:pre_tool_use:1:0"]\ntrusted_hash = "theirs"\n')
    cli("uninstall")
    state = {f"{hooks}:pre_tool_use:0:0": {"trusted_hash": "theirs"}}
    assert read(config) == {"hooks": {"state": state}}


def test_a_dry_run_shows_a_masked_diff_and_writes_nothing(cli, machine):
    key = "sk-ant-api03-" + "aB3dE6gH9" * 5
    machine.write(machine.home / ".claude/settings.json", f'{{\n  "apiKey": "{key}"\n}}\n')
    before = tree(machine)
    output = cli("install", "--dry-run")
    assert "+++ ~/.claude/settings.json" in output
    assert "guard-hook claude PreToolUse" in output
    assert key not in output
    assert tree(machine) == before
    assert not (machine.home / ".local").exists()


def test_a_symlinked_dotfile_keeps_its_link_and_its_mode(cli, machine):
    real = machine.write(machine.home / "dot files/claude.json", "{}")
    real.chmod(0o640)
    link = machine.home / ".claude/settings.json"
    link.parent.mkdir()
    link.symlink_to(real)
    cli("install")
    assert link.is_symlink()
    assert "hooks" in read(real)
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("agent", "name", "text", "cause"),
    [
        ("codex", ".codex/config.toml", "model = ", "cannot be parsed"),
        ("claude", ".claude/settings.json", '{"hooks": {"PreToolUse": {}}}', "should be a list"),
        ("claude", ".claude/settings.json", "{\n// Mine.\n}", "line 2: there is a comment"),
        ("gemini", ".gemini/settings.json", '{"a": 1,}', "Gemini CLI cannot parse"),
        ("gemini", ".gemini/settings.json", "\ufeff{}", "byte order mark"),
        ("pi", ".pi/agent/extensions/guard.js", "// Someone else's.", "is not guard's"),
        ("cursor", ".cursor/mcp.json", '{"mcpServers": {"guard": {"url": "x"}}}', "another MCP"),
    ],
)
def test_one_bad_file_leaves_its_agent_alone_but_not_the_rest(
    cli, machine, agent, name, text, cause
):
    path = machine.write(machine.home / name, text)
    output = cli("install", "--mcp", agent, "qwen", status=1)
    assert cause in output
    assert "qwen: installed" in output
    assert [(file, file.read_text()) for file in path.parent.iterdir()] == [(path, text)]


def test_a_person_with_a_vault_is_not_sent_to_another(cli, machine):
    machine.write(machine.config / "config.yaml", "vault: ~/obsidian")
    assert "Your notes go in" not in cli("install", "claude")
    assert not machine.vault.exists()


def test_a_vault_that_cannot_be_made_does_not_fail_the_install(cli, machine):
    machine.write(machine.home / ".local/share")
    assert "no vault for your notes yet" in cli("install", "claude")


def test_a_read_only_file_is_respected(cli, settings):
    settings[".claude/settings.json"].chmod(0o444)
    assert "read-only" in cli("install", "claude", status=1)


def test_the_agents_own_variable_moves_the_install(cli, machine, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(machine.home / "work"))
    cli("install", "codex")
    assert sorted(os.listdir(machine.home / "work")) == ["config.toml", "hooks.json", "skills"]
    monkeypatch.delenv("CODEX_HOME")
    cli("uninstall", "codex")
    assert not (machine.home / "work").exists()


def test_a_project_install_names_nothing_of_this_machine(cli, machine, monkeypatch):
    monkeypatch.chdir(machine.write("src/app.py").parent)
    cli(
        "install",
        "--project",
        "--mcp",
        *set(registry.names(Context.current())) - {"hermes", "openclaw"},
    )
    written = [path for path in machine.project.rglob("*.*") if path.is_file()]
    assert len(written) > 10
    for path in written:
        assert str(machine.home) not in path.read_text()
        assert sys.prefix + "/" not in path.read_text()
    assert "still installed" in cli("uninstall")
    cli("uninstall", "--project")
    assert sorted(os.listdir(machine.project)) == [".git", "src"]


def test_what_cannot_be_done_is_said(cli, machine, monkeypatch):
    assert "found no agent" in cli("install", status=1)
    assert "Did you mean `codex`" in cli("install", "codx", status=1)
    assert "Did you mean `codex`" in cli("uninstall", "codx", status=1)
    assert "for a project alone" in cli("install", "hermes", "--project", status=1)
    assert "does not trust this folder" in cli("install", "codex", "--project")
    assert "not been verified" in cli("install", "cursor")
    monkeypatch.chdir(machine.home)
    assert "not a project" in cli("install", "claude", "--project", status=1)


def test_a_damaged_manifest_is_rebuilt_from_the_hooks(cli, machine, settings):
    cli("install", "claude")
    (machine.state / "installs.json").write_text("\0garbage")
    assert "guard repair" in cli("uninstall", status=1)
    assert "is kept as" in cli("repair")
    cli("uninstall")
    assert settings[".claude/settings.json"].read_text() == SETTINGS[".claude/settings.json"]


@pytest.mark.parametrize("command", ["install", "uninstall"])
@pytest.mark.filterwarnings("ignore:.*multi-threaded")  # the other thread is the test runner's
def test_a_kill_at_any_write_leaves_whole_files_that_uninstall_restores(
    cli, machine, settings, command
):
    before = tree(machine)
    for fatal_write in range(1, 20):
        if command == "uninstall":
            cli("install", "codex")
        if not (child := os.fork()):
            _die_at(fatal_write, lambda: cli(command, "codex"))
        killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        assert read(settings[".codex/config.toml"])["model"] == "gpt"
        assert read(settings[".codex/hooks.json"])["hooks"]["PreToolUse"][0] == THEIRS
        cli("uninstall")
        assert {path: path.is_file() and path.read_bytes() for path in before} == before
        if not killed:
            break
    assert 3 < fatal_write < 19


def _die_at(count, action):
    remaining, replace = iter(range(count - 1, -1, -1)), os.replace
    os.replace = lambda *paths: (
        replace(*paths) if next(remaining) else os.kill(os.getpid(), signal.SIGKILL)
    )
    try:
        action()
    finally:
        os._exit(0)
