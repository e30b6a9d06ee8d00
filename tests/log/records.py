"""Logs with chosen times and contents, for the tests of everything that reads one."""

import json
import time
import uuid

from guard.host import clock

DAY = 86400


def record(kind, ago=0, **fields):
    head = {"v": 1, "id": uuid.uuid4().hex[:12], "time": clock.stamp(time.time() - ago)}
    return head | {"kind": kind, "agent": "claude"} | fields


def decision(command="git push -f", verdict="deny", rule="git.force", ago=0, **fields):
    effect = fields.pop("effect", {"kind": "run", "program": command.split()[0]})
    finding = {
        "rule": rule,
        "action": verdict,
        "message": fields.pop("message", "Do it the safe way."),
        "source": command,
        "effect": effect,
        "definition": {"id": rule, "action": verdict, "when": {"effect": effect["kind"]}},
    }
    place = {"cwd": "/srv/shop/web", "project": "/srv/shop"}
    call = {"tool": "Bash", "verdict": verdict, "rules": [rule]}
    bulk = {"input": {"command": command}, "findings": [finding], "effects": [effect]}
    return record("decision", ago, **place | call | fields | bulk)


def write_log(machine, records, name="compliance.jsonl"):
    machine.state.mkdir(parents=True, exist_ok=True)
    with open(machine.state / name, "a") as file:
        file.writelines(json.dumps(entry) + "\n" for entry in records)
    return records
