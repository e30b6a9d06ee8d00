"""What a large vault costs: whole hook processes with 10,000 notes, beside the same with none.

python benchmarks/notes.py [--notes N] [--rounds N]
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN = Path(sys.executable).parent
DATA = Path(__file__).parent / "data/relevance"


def write_vault(folder, count):
    """Notes of about 1 KB: sentences of the relevance set, with words that few notes share."""
    chooser = random.Random(0)
    sources = sorted((DATA / "vault").rglob("*.md"))
    sentences = [part for path in sources for part in path.read_text().split(". ")]
    rare = ["".join(chooser.choices("aeioubcdfglmnprst", k=8)) for _ in range(count * 3)]
    for number in range(count):
        path = folder / f"area{number % 100}" / f"{chooser.choice(sources).stem} {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(". ".join(chooser.sample(sentences, 10) + chooser.sample(rare, 10)))


def timed(home, *argv, stdin=""):
    environment = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    began = time.perf_counter()
    subprocess.run(
        argv, input=stdin.encode(), cwd=home, env=environment, check=True, capture_output=True
    )
    return (time.perf_counter() - began) * 1000


def hook(home, name, **fields):
    payload = {"hook_event_name": name, "session_id": "s", "cwd": str(home), **fields}
    return timed(home, BIN / "guard-hook", "claude", stdin=json.dumps(payload))


def one_round(home, prompt):
    call = {"tool_name": "Read", "tool_input": {"file_path": "a.py"}, "tool_use_id": "1"}
    return {
        "bare Python": timed(home, sys.executable, "-I", "-c", "pass"),
        "session start": hook(home, "SessionStart", source="startup"),
        "prompt": hook(home, "UserPromptSubmit", prompt=prompt),
        "before a tool": hook(home, "PreToolUse", **call),
        "after a tool": hook(home, "PostToolUse", tool_response={}, **call),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--notes", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    lines = (DATA / "prompts.jsonl").read_text().splitlines()
    prompts = [json.loads(line)["prompt"] for line in lines[: options.rounds]]
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        homes = (Path(empty), Path(full))
        write_vault(Path(full, ".local/share/guard/vault"), options.notes)
        one_round(homes[0], "warm up")
        hook(full, "PreToolUse", tool_name="Read", tool_input={"file_path": "a.py"})
        first = hook(full, "UserPromptSubmit", prompt=prompts[0])
        indexing = timed(full, BIN / "guard", "notes", "search", "warm up")
        print(f"first prompt, with no index: {first:.0f} ms; indexing: {indexing / 1000:.1f} s")
        rounds = [[one_round(home, prompt) for home in homes] for prompt in prompts]
    print(f"{'ms, median (worst)':20}{'no notes':>14}{f'{options.notes:,} notes':>16}")
    for case in rounds[0][0]:
        columns = ([pair[side][case] for pair in rounds] for side in (0, 1))
        cells = (f"{statistics.median(times):.0f} ({max(times):.0f})" for times in columns)
        print(f"{case:18}", *(f"{cell:>15}" for cell in cells))


if __name__ == "__main__":
    main()
