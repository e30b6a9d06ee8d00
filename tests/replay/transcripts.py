"""Transcripts as each agent writes them, cut down to the fields that matter."""

import json

TIME = "2026-03-01T10:00:00.000Z"


def save(machine, path, lines):
    return machine.write(machine.home / path, "".join(json.dumps(line) + "\n" for line in lines))


def claude_call(cwd, name, arguments, time=TIME):
    use = {"type": "tool_use", "id": "toolu_1", "name": name, "input": arguments}
    message = {"content": [{"type": "text", "text": "On it."}, use]}
    return {"type": "assistant", "cwd": str(cwd), "timestamp": time, "message": message}


def claude(machine, commands, name="one", time=TIME):
    calls = [claude_call(machine.project, "Bash", {"command": text}, time) for text in commands]
    prompt = {"type": "user", "message": {"content": "Go"}}
    return save(
        machine, f".claude/projects/p/{name}.jsonl", [{"type": "last-prompt"}, prompt, *calls]
    )


def codex_line(kind, **payload):
    return {"timestamp": TIME, "type": kind, "payload": payload}


def codex_call(name, arguments, **fields):
    call = {"type": "function_call", "name": name, "arguments": json.dumps(arguments)}
    return codex_line("response_item", **call, **fields)


def codex(machine, commands, more=()):
    calls = [codex_call("exec_command", {"cmd": text}) for text in commands]
    lines = [codex_line("session_meta", cwd=str(machine.project)), *calls, *more]
    return save(machine, ".codex/sessions/2026/03/01/rollout-one.jsonl", lines)


def gemini(machine, commands):
    machine.write(machine.home / ".gemini/tmp/p/.project_root", str(machine.project))
    lines = [{"sessionId": "s", "projectHash": "feb1"}]
    for index, text in enumerate(commands):
        for command in ("not yet final", text):
            call = {"id": f"c{index}", "name": "run_shell_command", "args": {"command": command}}
            lines += [
                {"type": "gemini", "timestamp": TIME, "toolCalls": [call]},
                {"$set": {"a": 1}},
            ]
    return save(machine, ".gemini/tmp/p/chats/session-one.jsonl", lines)


def qwen(machine, commands):
    calls = ({"name": "run_shell_command", "args": {"command": text}} for text in commands)
    message = {"parts": [{"text": "On it."}, *({"functionCall": call} for call in calls)]}
    line = {"type": "assistant", "cwd": str(machine.project), "message": message}
    return save(machine, ".qwen/projects/p/chats/one.jsonl", [line])
