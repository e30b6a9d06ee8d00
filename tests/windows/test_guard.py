import json
import os
import random
import string
import time
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

from guard.host import schedulers, shell
from guard.host.context import Context


def test_selftest_passes(computer):
    assert " 0 failed" in computer.guard("selftest")


def test_the_installed_hooks_run_and_uninstall_cleanly(computer):
    settings = computer.write(
        computer.home / ".claude/settings.json", '{\r\n  "model": "opus"\r\n}\r\n'
    )
    before, agents = settings.read_bytes(), ("claude", "codex", "copilot", "gemini", "opencode")
    computer.guard("install", *agents)
    command = json.loads(settings.read_bytes())["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    event = computer.event("PreToolUse", tool_name="Read", tool_input={"file_path": ".env"})
    assert '"deny"' in computer.run(f'cmd /d /s /c "{command}"', json.dumps(event))
    # The same, on a drive that has no short names.
    command = shell.join_for_windows(
        [str(computer.scripts / "guard-hook.exe"), "claude"], for_cmd=True
    )
    assert '"deny"' in computer.run(f'cmd /d /s /c "{command}"', json.dumps(event))
    copilot = json.loads((computer.home / ".copilot/hooks/guard.json").read_bytes())
    assert all("powershell" in entry for (entry,) in copilot["hooks"].values())
    report = computer.guard("doctor")
    assert all(f"ok       {agent}" in report for agent in agents), report
    computer.guard("uninstall", *agents)
    assert settings.read_bytes() == before


def test_calls_are_judged_in_every_spelling_of_a_path(dirty):
    project = str(dirty.project)
    in_git_bash = f"/{project[0].lower()}{project[2:]}".replace("\\", "/")
    assert dirty.send("SessionStart", source="startup").get("systemMessage") is None
    calls = [
        ("deny", "Read", {"file_path": f"{project}\\.ENV"}),
        ("deny", "Write", {"file_path": str(dirty.config / "config.yaml"), "content": ""}),
        ("deny", "PowerShell", {"command": "Remove-Item $env:USERPROFILE -Recurse"}),
        ("deny", "PowerShell", {"command": 'cmd /c "rd /s /q \\"build\\""'}),
        ("ask", "PowerShell", {"command": f"Remove-Item '{project.upper()}\\SRC' -Recurse"}),
        (
            "ask",
            "PowerShell",
            {"command": f"Remove-Item -LiteralPath '\\\\?\\{project}\\notes.txt'"},
        ),
        ("ask", "PowerShell", {"command": "git checkout -- src\\app.py"}),
        ("ask", "Bash", {"command": f"rm -rf '{in_git_bash}/src'"}),
        ("ask", "Bash", {"command": "cmd //c 'del /s *.txt'"}),
        ("pass", "PowerShell", {"command": "Remove-Item build, docs, $env:TEMP\\a -Recurse"}),
        ("pass", "Bash", {"command": "git status 2>nul && rm -rf /tmp/a"}),
    ]
    answers = [dirty.judge(tool, **arguments) for _, tool, arguments in calls]
    assert [verdict for verdict, _ in answers] == [verdict for verdict, *_ in calls], answers
    assert "2 uncommitted lines in src/app.py" in answers[4][1]
    assert "Remove-Item" in dirty.guard("log")
    dirty.guard("report", "--html", "report.html")
    assert "Remove-Item" in (dirty.project / "report.html").read_text("utf-8")


def test_a_projects_rule_holds_for_its_own_paths(dirty):
    dirty.guard("learn", "--edit", "docs/**", "--action", "deny", "-m", "Docs are generated → no.")
    verdict, reason = dirty.judge("PowerShell", command="'x' >> docs\\guide.md")
    assert verdict == "deny" and "→" in reason
    assert "→" in dirty.guard("explain", "--write", "docs\\guide.md", status=1)


def test_parallel_hooks_lose_no_record(computer):
    def read(number):
        return computer.send(
            "PreToolUse", tool_name="Read", tool_input={"file_path": f".env.{number}"}
        )

    read(0)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(read, range(1, 13)))
    assert [reply["systemMessage"] for reply in replies if "systemMessage" in reply] == []
    assert {reply["hookSpecificOutput"]["permissionDecision"] for reply in replies} == {"deny"}
    assert len({record["id"] for record in computer.records("decision")}) == 13


def test_undo_brings_back_what_a_foreseen_delete_took(dirty):
    notes = dirty.project / "notes.txt"
    content = notes.read_bytes()
    dirty.use("PowerShell", {"command": "Remove-Item notes.txt"}, notes.unlink)
    dirty.guard("undo")
    assert notes.read_bytes() == content


def test_an_unforeseen_loss_is_announced_and_undone(dirty):
    app = dirty.project / "src/app.py"
    content = app.read_bytes()
    dirty.send("SessionStart", source="startup")
    dirty.send("UserPromptSubmit", prompt="Tidy up.")
    # On a slow machine, the hook leaves the first copies to a detached job.
    give_up = time.monotonic() + 90
    while len(content) not in (f.stat().st_size for f in dirty.state.glob("*/*/copies/[0-9a-f]*")):
        assert time.monotonic() < give_up, "no copy was made"
        time.sleep(0.2)
    reply = dirty.use("PowerShell", {"command": "tidy.exe"}, app.unlink)
    assert "guard undo" in json.dumps(reply) and "app.py" in json.dumps(reply)
    assert "failed" not in json.dumps(dirty.send("Stop"))
    dirty.guard("undo")
    assert app.read_bytes() == content
    assert dirty.records("error") == []


def test_a_turn_is_taken_back(dirty):
    guide, made = dirty.project / "docs/guide.md", dirty.project / "docs/new.md"
    dirty.send("UserPromptSubmit", prompt="Rewrite the guide.")
    dirty.use("PowerShell", {"command": "gen.exe"}, lambda: (guide.unlink(), made.write_text("n")))
    dirty.send("Stop")
    dirty.guard("undo", "--turn")
    assert (guide.read_bytes(), made.exists()) == (b"d\n", False)


def test_the_agents_own_file_may_go(dirty):
    dirty.send("SessionStart", source="startup")
    path = dirty.project / "scratch.txt"
    dirty.use("Write", {"file_path": str(path), "content": "a"}, lambda: path.write_text("a"))
    assert dirty.judge("PowerShell", command="Remove-Item scratch.txt")[0] == "pass"


def test_a_secret_in_a_tools_output_is_masked_and_kept_out_of_a_commit(dirty):
    value = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=32))
    dirty.write(".env", f"API_TOKEN={value}\r\n")
    dirty.send("SessionStart", source="startup")
    reply = dirty.use("PowerShell", {"command": "app.exe"}, lambda: None, {"stdout": f"is {value}"})
    assert "API_TOKEN" in json.dumps(reply) and value not in json.dumps(reply)
    dirty.write("src/keys.py", f"KEY = '{value}'\r\n")
    verdict, reason = dirty.judge("PowerShell", command="git add src\\keys.py; git commit -m Keys")
    assert verdict == "deny" and "src/keys.py" in reason


def test_notes_are_saved_and_found(computer):
    vault = computer.home / "AppData/Local/guard/data/vault"
    computer.write(
        vault / "deploy/Rollback.md", "# Rollback\r\n\r\nRoll back with the blue switch.\r\n"
    )
    assert "Rollback" in computer.guard("notes", "search", "rollback")
    assert "blue switch" in computer.guard("notes", "show", "Rollback")
    assert "systemMessage" not in computer.send(
        "UserPromptSubmit", prompt="How is a rollback done?"
    )


def test_the_timers_task_starts_python_with_no_window(computer):
    scheduler = schedulers.native(Context(computer.env, str(computer.project)))
    python = str(computer.scripts.parent / "python.exe")
    (definition,) = scheduler.contents(schedulers.Job(900, [python, "-m", "guard", "a & b"], {}))
    task = ElementTree.fromstring(definition)
    assert task.findtext(".//{*}Interval") == "PT15M"
    assert task.findtext(".//{*}Arguments") == '-m guard "a & b"'
    program = task.findtext(".//{*}Command")
    assert os.path.basename(program) == "pythonw.exe"
    computer.run([program, "-m", "guard", "checkpoint"])
