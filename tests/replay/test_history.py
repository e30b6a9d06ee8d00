import os

import pytest

from guard.core.errors import GuardError
from guard.host.context import Context
from guard.replay.history import History, recent_calls
from tests.replay import transcripts
from tests.replay.transcripts import claude_call, codex_call, codex_line


def read(*places):
    history = History.find(Context.current(), [str(place) for place in places])
    return [past for source in history.sources for past in history.calls_in(source)], history


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini", "qwen"])
@pytest.mark.parametrize("named", [False, True])
def test_each_agent_is_found_recognized_and_read(machine, agent, named):
    path = getattr(transcripts, agent)(machine, ["ls", "make"])
    calls, history = read(*[path, path.parent] * named)
    assert [(past.agent, past.cwd, past.call.actions) for past in calls] == [
        (agent, str(machine.project), [{"shell": command}]) for command in ("ls", "make")
    ]
    assert (history.problems, history.reading.skipped) == ([], {})


def test_a_moved_agent_home_is_followed(machine, monkeypatch):
    transcripts.codex(machine, ["ls"])
    monkeypatch.setenv("CODEX_HOME", str((machine.home / ".codex").rename(machine.home / "[x]")))
    assert len(read()[0]) == 1


def test_codex_calls_become_what_its_hook_sees(machine):
    def finished(identifier, kind, **item):
        item |= {"id": identifier, "type": kind}
        return codex_line("event_msg", type="item_completed", item=item)

    run = {"command": ["bash", "-lc", "make"], "cwd": "file:///srv/my%20app"}
    changes = {"/a": {"type": "add", "content": "x\ny\n"}, "/b": {"type": "delete"}}
    lines = [
        codex_call("exec_command", {"cmd": "ls", "workdir": "web"}),
        finished("call_1", "CommandExecution", **run),
        codex_call("query", {"sql": "x"}, namespace="mcp__db"),
        codex_line("response_item", type="custom_tool_call", name="exec", input="await tools.x()"),
        finished("exec-1", "CommandExecution", **run),
        finished("exec-2", "McpToolCall", server="db", tool="query", arguments={"sql": "x"}),
        finished("exec-3", "FileChange", changes=changes),
    ]
    calls, _ = read(transcripts.codex(machine, [], lines))
    query = {"mcp": "query", "server": "db", "arguments": {"sql": "x"}}
    assert [past.call.actions[0] for past in calls] == [
        {"shell": "ls"},
        query,
        {"shell": "make"},
        query,
        {"patch": "*** Begin Patch\n*** Add File: /a\n+x\n+y\n*** End Patch\n"},
        {"patch": "*** Begin Patch\n*** Delete File: /b\n*** End Patch\n"},
    ]
    assert (calls[0].cwd, calls[2].cwd) == (str(machine.project / "web"), "/srv/my app")


def test_bad_lines_are_counted_and_cost_nothing_else(machine):
    odd = [{"type": "hologram"}, claude_call("/", "Bash", {"command": 5}), [1]]
    bad = transcripts.save(machine, "bad", odd).read_bytes() + b'{"type": "assi\n\xff\n\n'
    path = transcripts.claude(machine, ["ls"])
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes() + bad + path.read_bytes())
    calls, history = read(path)
    assert len(calls) == 2
    assert history.reading.skipped == {"unknown": 1, "malformed": 1, "torn": 3}


def test_paths_that_are_not_transcripts_are_named(machine):
    assert "not a transcript" in read(machine.write("data.jsonl", '{"a": 1}\n'))[1].problems[0]
    os.mkfifo("pipe")
    for place, cause in (("gone", "does not exist"), ("pipe", "not a regular file")):
        with pytest.raises(GuardError, match=cause):
            read(place)


def test_a_broken_format_is_told_and_the_others_still_load(machine):
    machine.write(machine.config / "harnesses/transcripts/codex.yaml", "version: 1\nfils: x\n")
    transcripts.claude(machine, ["ls"])
    calls, history = read()
    assert len(calls) == 1
    assert "codex.yaml:2: unknown key `fils`. Did you mean `files`?" in history.problems[0]


def test_recent_calls_start_with_the_latest(machine):
    os.utime(transcripts.gemini(machine, ["a", "b"]), (0, 1))
    transcripts.claude(machine, ["c", "d"])
    assert [past.call.input["command"] for past in recent_calls(Context.current(), 3)] == [
        "d",
        "c",
        "b",
    ]
