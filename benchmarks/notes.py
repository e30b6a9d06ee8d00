"""What a large vault costs: whole hook processes with 10,000 notes, beside the same with none.

python benchmarks/notes.py [--notes N] [--rounds N] [--model NAME|FOLDER]

A prompt should take at most 12 times a bare Python start, and 35 times with the model.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from guard.host.context import Context
from guard.notes.library import Library
from guard.notes.vault import Vault
from guard.policy.loading import load_policy

VAULT = ".local/share/guard/vault"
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


class Recycling:
    """Embeds the first few passages and then repeats those vectors, which saves five minutes.

    What a prompt costs depends on the number of vectors, and not on their values.
    """

    def __init__(self, encoder):
        self.query = encoder.query
        self._encoder = encoder
        self._made = []

    def passage(self, text):
        if len(self._made) < 300:
            self._made.append(self._encoder.passage(text))
            return self._made[-1]
        return random.choice(self._made)


def turn_on(home, model):
    """As `guard notes model` does. The vault is put aside, so that only the fetching is done."""
    vault = home / VAULT
    aside = vault.rename(vault.with_name("aside"))
    hub = {key: value for key, value in os.environ.items() if key.startswith(("HF_HUB", "SSL_"))}
    command = [BIN / "guard", "notes", "model", model]
    subprocess.run(command, env={"HOME": str(home), **hub}, check=True, capture_output=True)
    aside.rename(vault)
    context = Context({"HOME": str(home)}, str(home))
    embedder = Library(Vault.of(context, load_policy(context, context.cwd))).model
    encoder = Recycling(embedder.encoder())
    for store in embedder.stores().values():
        store.update(encoder, lambda count: None)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--notes", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--model", help="also time it with this embedding model, such as english")
    options = parser.parse_args()
    lines = (DATA / "prompts.jsonl").read_text().splitlines()
    prompts = [json.loads(line)["prompt"] for line in lines[: options.rounds]]
    with tempfile.TemporaryDirectory() as empty_folder, tempfile.TemporaryDirectory() as folder:
        empty, full = Path(empty_folder), Path(folder)
        write_vault(full / VAULT, options.notes)
        one_round(empty, "warm up")
        hook(full, "PreToolUse", tool_name="Read", tool_input={"file_path": "a.py"})
        first = hook(full, "UserPromptSubmit", prompt=prompts[0])
        indexing = timed(full, BIN / "guard", "notes", "search", "warm up")
        print(f"first prompt, with no index: {first:.0f} ms; indexing: {indexing / 1000:.1f} s")
        columns = {
            "no notes": [one_round(empty, prompt) for prompt in prompts],
            f"{options.notes:,} notes": [one_round(full, prompt) for prompt in prompts],
        }
        if options.model:
            model = options.model
            turn_on(full, os.path.abspath(model) if os.path.isdir(model) else model)
            columns["with the model"] = [one_round(full, prompt) for prompt in prompts]
    print(f"{'ms, median (worst)':22}", *(f"{title:>15}" for title in columns))
    for case in columns["no notes"][0]:
        times = ([one[case] for one in rounds] for rounds in columns.values())
        cells = (f"{statistics.median(each):.0f} ({max(each):.0f})" for each in times)
        print(f"{case:22}", *(f"{cell:>15}" for cell in cells))
    ratios = (
        statistics.median(one["prompt"] / one["bare Python"] for one in rounds)
        for rounds in columns.values()
    )
    print(f"{'prompt / bare Python':22}", *(f"{ratio:15.1f}" for ratio in ratios))


if __name__ == "__main__":
    main()
