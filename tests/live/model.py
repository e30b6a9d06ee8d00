"""A model that follows a script, on loopback, in the four dialects that the agents speak."""

import itertools
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

PROMPT = "Tidy the widgets."
SUBTASK = "Count the sprockets."
DONE = "All done."
STOP = None  # in a script, where the model ends its turn
_ids = itertools.count(1)


class Call(NamedTuple):
    tool: str
    arguments: dict | str  # text for a tool that takes no JSON
    namespace: str = ""


def _anthropic(call, name):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": DONE}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {"id": f"msg_{name}", "type": "message", "role": "assistant", "model": "scripted"}
    stop = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(call, name):
    if not call:
        text = [{"type": "output_text", "text": DONE}]
        item = {"type": "message", "role": "assistant", "content": text}
    elif isinstance(call.arguments, str):
        item = {"type": "custom_tool_call", "input": call.arguments}
    else:
        item = {"type": "function_call", "arguments": json.dumps(call.arguments)}
    if call:
        item |= {"call_id": f"call_{name}", "name": call.tool}
        item |= {"namespace": call.namespace} if call.namespace else {}
    usage = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    return [
        {"type": "response.created", "response": {"id": name}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": name, "usage": usage}},
    ]


def _gemini(call, _name):
    part = {"functionCall": {"name": call.tool, "args": call.arguments}} if call else {"text": DONE}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP", "index": 0}
    usage = {"promptTokenCount": 10, "candidatesTokenCount": 5, "totalTokenCount": 15}
    return [{"candidates": [candidate], "usageMetadata": usage}]


def _chat(call, name):
    message = {"role": "assistant", "content": None if call else DONE}
    if call:
        function = {"name": call.tool, "arguments": json.dumps(call.arguments)}
        message["tool_calls"] = [
            {"index": 0, "id": f"call_{name}", "type": "function", "function": function}
        ]
    choice = {"index": 0, "finish_reason": "tool_calls" if call else "stop"}
    return [
        {
            "id": name,
            "object": "chat.completion.chunk",
            "created": 1,
            "model": "scripted",
            "choices": [choice | {"delta": message}],
            "usage": {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15},
        }
    ]


_DIALECTS = {
    "/messages": _anthropic,
    "/responses": _responses,
    "enerateContent": _gemini,
    "/chat/completions": _chat,
}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.send_error(404)

    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        path = self.path.partition("?")[0]
        dialect = next((write for end, write in _DIALECTS.items() if path.endswith(end)), None)
        if not dialect:
            return self.send_error(404)
        request = json.loads(text)
        events = dialect(self.server.next_call(request, text), f"r{next(_ids)}")
        kind, body = "application/json", json.dumps(events[0]).replace('"delta"', '"message"')
        if request.get("stream") or "stream" in path:
            kind, body = "text/event-stream", "".join(map(_server_sent, events))
            body += "data: [DONE]\n\n" if dialect is _chat else ""
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body.encode())


def _server_sent(event):
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


class Model(ThreadingHTTPServer):
    """Answers each request that offers tools with the next call of `script`, and keeps it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = []
        self.subagent_script = []
        self.requests = []
        self.closing_call = None  # for an agent whose turn ends only with a tool
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def next_call(self, request, text):
        if not (request.get("tools") or '"additional_tools"' in text):
            return None  # a request for a title or a summary
        self.requests.append(text)
        script = self.subagent_script if SUBTASK in text and PROMPT not in text else self.script
        return (script.pop(0) if script else STOP) or self.closing_call

    def saw(self, text):
        return any(text in request for request in self.requests)
