"""Written by `guard install`, which will overwrite any edit. It only relays: guard decides."""

import json
import logging
import os
import subprocess
import sys

HOOK = ["guard-hook"]
# Under `on_error: deny`, the event whose call is held if guard cannot answer.
HOLDS = "no event"
_parents = {}
_sessions_by_task = {}
_ended = set()  # sessions whose turn guard has already let go


def _directory(tool, task):
    """Hermes's terminal keeps a directory of its own, which no hook is told."""
    try:
        from tools.approval import get_current_session_key
        from tools.file_tools import _resolve_base_dir
        from tools.terminal_tool import get_session_cwd

        moved = tool == "terminal" and get_session_cwd(get_current_session_key(default="") or task)
        return moved or str(_resolve_base_dir(task or "default"))
    except Exception:
        return os.environ.get("TERMINAL_CWD", "")


def _send(event, tool_name=None, args=None, session_id="", response=None, **extra):
    extra.pop("conversation_history", None)
    task = extra.get("task_id")
    # A call made from inside execute_code names its task, but no session.
    session = root = _sessions_by_task[task] = session_id or _sessions_by_task.get(task, "")
    while root in _parents:
        root = _parents[root]
    payload = {
        "hook_event_name": event,
        "tool_name": tool_name,
        "tool_input": args,
        "session_id": session,
        "root": root,
        "subagent": "" if root == session else session,
        "cwd": _directory(tool_name, task),
        "extra": extra,
        "response": response,
        "shim": 2,
    }
    try:
        text = json.dumps(payload, default=str).encode()
        done = subprocess.run(HOOK, input=text, capture_output=True, timeout=30, check=True)
        reply = json.loads(done.stdout or "{}")
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        failure = f"guard is not running ({error}). Run: guard doctor"
        reply = {"deny" if event == HOLDS else "notice": failure}
    if "notice" in reply:
        logging.getLogger("guard").warning(reply["notice"])
        print(reply["notice"], file=sys.stderr)
    return reply


def _subagent(parent_session_id="", child_session_id="", **_):
    if parent_session_id and child_session_id != parent_session_id:
        _parents[child_session_id] = parent_session_id


def _turn(**event):
    _ended.discard(event.get("session_id"))
    context = _send("pre_llm_call", **event).get("context")
    return context and {"context": context}


def _before(**event):
    reason = _send("pre_tool_call", **event).get("deny")
    return reason and {"action": "block", "message": reason}


def _after(**event):
    result = event["result"]
    if not isinstance(result, str):  # an image, which a plugin cannot replace
        _send("transform_tool_result", **event)
        return None
    try:
        decoded = json.loads(result)
    except ValueError:
        decoded = None
    if not isinstance(decoded, dict):
        decoded = None
    reply = _send("transform_tool_result", response=decoded, **event)
    shown = reply.get("response", result)
    if not isinstance(shown, str):
        shown = json.dumps(shown, ensure_ascii=False)
    if "context" in reply:
        shown += f"\n\n{reply['context']}"
    return None if shown == result else shown


def _verify(**event):
    reason = _send("pre_verify", **event).get("send_back")
    if not reason:
        _ended.add(event.get("session_id"))
    return reason and {"action": "continue", "message": reason}


def _end(**event):
    if event.get("session_id") not in _ended:
        _send("post_llm_call", **event)


def register(ctx):
    ctx.register_hook("on_session_start", lambda **event: _send("on_session_start", **event))
    ctx.register_hook("subagent_start", _subagent)
    ctx.register_hook("pre_llm_call", _turn)
    ctx.register_hook("pre_tool_call", _before)
    ctx.register_hook("transform_tool_result", _after)
    ctx.register_hook("pre_verify", _verify)
    ctx.register_hook("post_llm_call", _end)
