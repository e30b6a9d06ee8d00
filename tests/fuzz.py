"""Coverage-guided fuzzing of the readers, for a bounded time. It is not part of the test run.

    pip install atheris
    python -m tests.fuzz shell -max_total_time=120    # or sql, patch, python, javascript, notes

The input is only ever analysed, on the imaginary machine. Turn each crash into a test.
"""

# ruff: noqa: E402
import sys
import tempfile
from pathlib import Path

import atheris

atheris.instrument_imports(include=["guard"]).__enter__()

from guard.analysis.evaluate import judge
from guard.core.conditions import as_list
from guard.core.model import ToolCall
from guard.host import yamlfile
from guard.notes.note import Note
from guard.observe.imaginary import PROJECT, ImaginaryFacts
from tests.policy.test_cases import FILES, shipped

SEEDS = {
    "sql": [
        "WITH a AS (DELETE FROM t WHERE 1=1) SELECT $$x$$, 'a''b' /* c */; \\i f\nDROP TABLE t"
    ],
    "patch": [
        "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-a\n+b\n*** Delete File: c\n",
        "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n",
    ],
    "python": ["import os, shutil\nfor p in ['a', f'{os.environ[\"A\"]}/b']:\n shutil.rmtree(p)\n"],
    "javascript": ["const {rmSync: r} = require('fs'); ['a'].forEach(p => r(`${p}/b`, {a: /x/}))"],
    "notes": [
        "---\ntitle: 'A'\ntags: [a, b]\naliases:\n  - c\nexpires: 2030-01-01\n---\n# A #t [[b|c]]"
    ],
}


def commands():
    cases = (
        case for path in FILES for group in yamlfile.load(str(path)).data.values() for case in group
    )
    return [case for case in cases if isinstance(case, str)]


def main():
    target = sys.argv.pop(1)

    def attempt(data):
        text = data.decode(errors="replace")
        if target == "notes":
            read = Note("/a.md", "a.md", text)
            for name, member in vars(Note).items():
                if isinstance(member, property):
                    getattr(read, name)
        else:
            call = ToolCall("fuzz", {}, [{"code": text, "language": target}])
            for failure in judge(call, PROJECT, shipped(), ImaginaryFacts()).failures:
                raise failure

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(as_list(SEEDS.get(target)) or commands()):
            Path(corpus, str(number)).write_text(seed)
        atheris.Setup([*sys.argv, "-max_len=400", "-timeout=10", corpus], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
