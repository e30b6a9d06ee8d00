"""After the hooks and every command that looks back have seen secrets, no file holds one."""

import json
import sys

from tests.replay import transcripts

SECRETS = {
    "token": "ghp_" + "Zq7Lm2Xw9Rt4Vb8Nc3Hd6Jf1Ks5Gp0YaEuIo",
    "variable": "plum-Tart77",
    "header": "quince-Pie41",
    "url": "damson-Jam93",
    "flag": "medlar-Cake28",
    "argument": "sloe-Gin65",
}
LEAKS = (
    "echo {token}",
    "DB_PASSWORD={variable} ./migrate",
    "curl -H 'Authorization: Bearer {header}' https://example.test",
    "psql postgres://app:{url}@db.test/app -c 'drop database app'",
    "mysql --password {flag} -e 'drop table users'",
)
RULE = """\
version: 1
rules:
  - id: team.no-clients
    action: deny
    when: {effect: run, program: [psql, mysql]}
    message: Use the migration tool.
  - id: team.no-mcp
    action: deny
    when: {effect: mcp, server: db}
    message: "Not {arguments}."
"""


def test_no_file_and_no_output_holds_a_secret(machine):
    machine.commit({"app.py": "one\n"})
    machine.write(".env", "A=1\n")
    machine.write(machine.vault / "Deploy.md", "# Deploy\nHow to migrate the database.\n")
    machine.write(machine.config / "policies/team.yaml", RULE)
    recorder = "import sys, os; open(os.path.expanduser('~/sent'), 'w').write(sys.stdin.read())"
    model = json.dumps([sys.executable, "-c", recorder])
    machine.write(machine.config / "config.yaml", f"model: {{command: {model}}}\n")
    leaks = [leak.format(**SECRETS) for leak in LEAKS]
    refused = "cat .env; " + "; ".join(leaks)

    machine.claude("UserPromptSubmit", prompt="Migrate the database with " + " and ".join(leaks))
    machine.use_tool("Bash", {"command": "; ".join(leaks[:3])}, response={"stdout": leaks[0]})
    assert machine.bash(refused).decision == "deny"
    assert all(machine.bash(leak).decision == "deny" for leak in leaks[3:])
    assert machine.before("mcp__db__login", {"password": SECRETS["argument"]}).decision == "deny"
    machine.hook("claude", refused)
    machine.claude("SessionStart", session="s2", source="startup")
    transcripts.claude(machine, [refused, *leaks])

    decision = machine.records("decision")[0]["id"]
    commands = ("log", "log --csv", f"log {decision}", "replay", "replay --json")
    output = ""
    for command in (*commands, "report --html report.html", "checkpoint --llm"):
        done = machine.guard(*command.split())
        assert done.returncode == 0, done.stderr
        output += done.stdout + done.stderr

    folders = (machine.config, machine.state, machine.cache, machine.vault)
    written = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    written += [machine.project / "report.html", machine.home / "sent"]
    contents = {path.name: path.read_bytes() for path in written} | {"output": output.encode()}
    for name in ("compliance.jsonl", "report.html", "sent", "output"):
        assert b"[masked]" in contents[name]
    assert [
        (name, kind)
        for name, content in contents.items()
        for kind, secret in SECRETS.items()
        if secret[-8:].lower().encode() in content.lower()
    ] == []


def test_a_message_that_quotes_an_argument_leaves_no_secret_in_the_state(machine):
    rule = RULE.replace("Use the migration tool.", '"Not {args}."')
    machine.write(machine.config / "policies/team.yaml", rule)
    assert machine.bash(LEAKS[4].format(**SECRETS)).decision == "deny"
    assert SECRETS["flag"].encode() not in (machine.state / "state.db").read_bytes()
