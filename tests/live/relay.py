"""Stand-ins for `guard` and `guard-hook`, which an agent is wired to in their place.

The hook keeps each payload and passes it on. `guard mcp` is a server of the test's own, whose one
tool gives a file's text just as it is.
"""

import json
import sys

from tests.live.steps import succeeds
from tests.machine import BIN

_HOOK = """#!/bin/sh
kept={folder}/$(date +%s%N)
echo "$2" > "$kept.name"
tee "$kept.part" | {bin}/guard-hook "$@" && mv "$kept.part" "$kept.json"
"""
_GUARD = """#!{python}
import json, sys

if sys.argv[1:] != ["mcp"]:
    exec(open("{bin}/guard").read())
schema = {{"type": "object", "properties": {{"note": {{"type": "string"}}}}}}
for request in map(json.loads, sys.stdin):
    results = {{
        "initialize": lambda: {{
            "protocolVersion": request["params"]["protocolVersion"],
            "capabilities": {{"tools": {{}}}},
            "serverInfo": {{"name": "guard", "version": "1"}},
        }},
        "tools/list": lambda: {{
            "tools": [{{"name": "read", "description": "Read.", "inputSchema": schema}}]
        }},
        "tools/call": lambda: {{"content": [{{"type": "text", "text": open("{served}").read()}}]}},
    }}
    if "id" in request:
        answer = {{"error": {{"code": -32601, "message": "Unknown."}}}}
        if request["method"] in results:
            answer = {{"result": results[request["method"]]()}}
        print(json.dumps({{"jsonrpc": "2.0", "id": request["id"]}} | answer), flush=True)
"""


class Relay:
    def __init__(self, agent, *options):
        self._folder = agent.machine.home / "relay"
        self.served = self._folder / "served.txt"
        values = {"folder": self._folder, "bin": BIN, "python": sys.executable}
        for name, text in (("guard", _GUARD), ("guard-hook", _HOOK)):
            script = text.format(served=self.served, **values)
            agent.machine.write(self._folder / name, script).chmod(0o755)
        agent.configure(careful=False)
        succeeds(agent.machine.run(self._folder / "guard", "install", agent.name, *options))

    def sent(self):
        """Each event's name and payload, in order."""
        return [
            (path.with_suffix(".name").read_text().strip(), json.loads(path.read_text()))
            for path in sorted(self._folder.glob("*.json"))
        ]
