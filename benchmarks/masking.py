"""Times the after-tool hook on outputs of growing size, as ratios to a bare interpreter.

    python benchmarks/masking.py [--rounds N]

The project has 300 folders and two env files, and the home folder has credential files. The output
is real source text. Everything happens in a temporary folder, with made-up secrets.
"""

import argparse
import base64
import json
import os
import random
import statistics
import string
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

HOOK = [Path(sys.executable).parent / "guard-hook", "claude"]
BARE = [sys.executable, "-I", "-c", "pass"]
CHANCE = random.Random(0)


def key(length):
    return "".join(CHANCE.choices(string.ascii_letters + string.digits, k=length))


def build(home):
    """Returns one of the secrets."""
    secret = key(32)
    settings = "".join(f"SETTING_{n}=value{n}\n" for n in range(30))
    files = {
        "project/.git/HEAD": "ref: refs/heads/main\n",
        "project/.env": settings + "".join(f"S{n}_TOKEN={key(32)}\n" for n in range(10)),
        "project/apps/api/.env": f"PAY_KEY={secret}\nDATABASE_URL=postgres://a:{key(12)}@db/a\n",
        ".aws/credentials": f"[default]\naws_secret_access_key = {key(40)}\n",
        ".npmrc": f"//registry.example.com/:_authToken={key(36)}\n",
        **{f"project/src/{n // 20}/{n}/index.ts": "" for n in range(300)},
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return secret


def source_text(size):
    sources = sorted(Path(sysconfig.get_path("stdlib")).glob("[a-z]*.py"))
    text = "".join(path.read_text(errors="replace") for path in sources)
    return (text * (size // len(text) + 1))[:size]


def timed(home, argv, output="", *, is_masked=False):
    event = {
        "hook_event_name": "PostToolUse",
        "session_id": "bench",
        "cwd": str(home / "project"),
        "tool_name": "Bash",
        "tool_input": {"command": "./report"},
        "tool_response": {"stdout": output, "stderr": ""},
    }
    data = json.dumps(event).encode()
    env = {"HOME": str(home), "PATH": os.environ["PATH"], "SERVICE_TOKEN": "e3Rk81Lq0Zs7"}
    started = time.perf_counter()
    done = subprocess.run(argv, input=data, env=env, capture_output=True, check=True)
    elapsed = time.perf_counter() - started
    if (b"[guard-masked:PAY_KEY]" in done.stdout) != is_masked or (done.stdout and not is_masked):
        sys.exit(f"unexpected reply {done.stdout[:300]!r}")
    return elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        secret, small = build(home), source_text(20_000)
        time.sleep(2.5)  # files that have only just changed are not cached
        timed(home, HOOK, small)
        cases = {
            "python -I -c pass": lambda: timed(home, BARE),
            "no output": lambda: timed(home, HOOK),
            "20 kB": lambda: timed(home, HOOK, small),
            "20 kB with a secret": lambda: timed(home, HOOK, f"{small} {secret}", is_masked=True),
        }
        samples = [[case() for case in cases.values()] for _ in range(rounds)]
        medians = [statistics.median(column) for column in zip(*samples, strict=True)]
        print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, {rounds} rounds")
        for name, median in zip(cases, medians, strict=True):
            print(f"{name:<34}{median / medians[0]:6.2f}x {median * 1000:7.1f} ms")
        makers = {
            "source": source_text,
            "base64": lambda size: base64.encodebytes(CHANCE.randbytes(size * 3 // 4)).decode(),
        }
        for kind, make in makers.items():
            for megabytes in (1, 5, 10):
                output = f"{make(megabytes * 1_000_000)}\n\n{secret}\n"
                seconds = min(timed(home, HOOK, output, is_masked=True) for _ in range(3))
                rate = (seconds - medians[-1]) / megabytes * 1000
                name = f"{megabytes} MB of {kind} with a secret"
                print(f"{name:<34}{seconds * 1000:15.1f} ms {rate:6.1f} ms a MB")


if __name__ == "__main__":
    main()
