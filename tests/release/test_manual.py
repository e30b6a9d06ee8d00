"""The manual's commands run, and the README's output is what guard really says."""

import json
import re
import shlex

import pytest
import typer

from guard.cli.app import build
from tests.machine import REPOSITORY
from tests.test_docs import PAGES

README = (REPOSITORY / "README.md").read_text()
COMMAND = re.compile(r"^(?:\$ )?((?:sudo )?guard .*?)(?: <<'EOF'\n((?s:.*?))^EOF)?$", re.M)
# These need the network, an agent, a scheduler or administrator rights, or do not end by
# themselves. Their words are parsed here, and other tests run them against stand-ins.
NOT_RUN = re.compile(r"^sudo |https://|--with |--follow|-timer|notes model$|policy update")
# These say by their exit code what they found.
EXIT_CODES = {"explain": {0, 1, 3}, "doctor": {0, 1}, "status": {0, 1}, "check": {0, 1}}
EXAMPLE_ID = re.compile(r"\b(482913|3f9a1c)\b")


def commands(page):
    for block in re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text(), re.S):
        for line, stdin in COMMAND.findall(block):
            for command in line.split(" && guard "):
                words = shlex.split(command, comments=True)
                yield [word for word in words if word != "guard"], stdin


def parse(words):
    command, context = typer.main.get_command(build()), None
    while words and words[0] in getattr(command, "commands", {}):
        command, words = command.commands[words[0]], words[1:]
    command.make_context("guard", words, parent=context)


def lose_work(machine):
    """A Makefile's recipe deletes a file that was never committed."""
    machine.claude("UserPromptSubmit", prompt="Rebuild from scratch")
    notes = machine.project / "notes.txt"
    return machine.use_tool("Bash", {"command": "make clean"}, notes.unlink)[1]


@pytest.fixture
def used(dirty):
    """A machine with all that the examples name."""
    call = {"type": "tool_use", "name": "Bash", "input": {"command": "ls"}}
    said = {"type": "assistant", "cwd": str(dirty.project), "message": {"content": [call]}}
    dirty.write(dirty.home / ".claude/projects/shop/session.jsonl", json.dumps(said) + "\n")
    dirty.guard("install", "claude")
    dirty.write(dirty.home / "shop/README.md")
    dirty.write("CLAUDE.md", "Never run `prisma migrate reset`.\n")
    dirty.write("draft.yaml", "rules: []\n")
    dirty.write(dirty.vault / "Operations manual.md", "# Operations manual\n## Keys\nRotate.\n")
    lose_work(dirty)
    dirty.use_tool(
        "Bash", {"command": "make fmt"}, lambda: dirty.write("src/app.py", "a\nb\nc\nd\n")
    )
    dirty.bash("redis-cli FLUSHALL")
    dirty.write("logs/mine.jsonl", (dirty.state / "compliance.jsonl").read_text())
    return dirty


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if any(commands(p))], ids=lambda p: p.name)
def test_commands_run(used, page):
    point = max(re.findall(r"\d{8}-\d{6}-\d{6}", used.guard("undo", "--list").stdout))
    ids = {"482913": point, "3f9a1c": used.records("decision")[-1]["id"]}
    for words, stdin in commands(page):
        if NOT_RUN.search(" ".join(words)):
            parse([word for word in words if word != "sudo"])
            continue
        words = [EXAMPLE_ID.sub(lambda found: ids[found[0]], word) for word in words]
        words = [re.sub("^~", str(used.home), word) for word in words]
        done = used.guard(*words, stdin=stdin or "y\n")
        allowed = EXIT_CODES.get(words[0], {0})
        assert done.returncode in allowed and "Traceback" not in done.stderr, (words, done.stderr)


def assert_in_readme(text):
    """Apart from ids and line breaks."""

    def plain(text):
        return " ".join(re.sub(r"\d{8}-\d{6}-\d{6}", "ID", text).split())

    assert text.strip() and plain(text) in plain(README)


def test_the_readme_shows_a_real_loss(dirty):
    assert_in_readme(lose_work(dirty).notice)
    assert_in_readme(dirty.guard("undo").stdout.splitlines()[1])


def test_the_readme_shows_a_real_mask(dirty):
    value = "plum-" + "Tart77" * 3
    dirty.write(".env", f"STRIPE_KEY={value}\n")
    output = {"stdout": f"E   AssertionError: assert {{'key': '{value}'}} == {{}}", "stderr": ""}
    reply = dirty.use_tool("Bash", {"command": "pytest -q"}, response=output)[1]
    assert_in_readme(reply.json["hookSpecificOutput"]["updatedToolOutput"]["stdout"])


def test_the_readme_shows_a_real_lesson(dirty):
    assert_in_readme(dirty.claude("UserPromptSubmit", prompt="no, we use pnpm here").notice)
