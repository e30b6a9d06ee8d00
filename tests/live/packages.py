"""The agents' own packages, pinned to the version that each spec names as tested.

`python -m tests.live.packages AGENT...` installs them into the folder that GUARD_LIVE_DIR names.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from tests.machine import OUTER_ENVIRONMENT, REPOSITORY

NPM = {
    "claude": "@anthropic-ai/claude-code",
    "codex": "@openai/codex",
    "gemini": "@google/gemini-cli",
    "qwen": "@qwen-code/qwen-code",
    "copilot": "@github/copilot",
    "opencode": "opencode-ai",
    "openclaw": "openclaw",
    "pi": "@earendil-works/pi-coding-agent",
    "kilo": "@kilocode/cli",
    "cline": "cline",
    "droid": "droid",
}
PYPI = {"hermes": "hermes-agent[mcp]", "openhands": "openhands"}
PYTHONS = {"openhands": "3.12"}  # for a package that runs on no other
NAMES = [*NPM, *PYPI]
# These are native programs, which any Node can install and start.
ANY_NODE = {"claude", "codex"}
TOOLS = ("nodejs=24.*", "ripgrep")

FOLDER = Path(
    OUTER_ENVIRONMENT.get("GUARD_LIVE_DIR")
    or Path(OUTER_ENVIRONMENT.get("HOME", "/"), ".cache/guard-live")
).absolute()


def pin(name):
    version = yaml.safe_load((REPOSITORY / f"harnesses/{name}.yaml").read_text())["tested"]
    return f"{NPM[name]}@{version}" if name in NPM else f"{PYPI[name]}=={version}"


def program(name):
    return FOLDER / name / ("node_modules/.bin" if name in NPM else "bin") / name


def is_installed(name):
    stamp = FOLDER / name / "installed"
    return program(name).exists() and stamp.exists() and stamp.read_text() == pin(name)


def search_path():
    return f"{FOLDER / 'node/bin'}:{OUTER_ENVIRONMENT['PATH']}"


def _run(*argv):
    subprocess.run(list(map(str, argv)), env=os.environ | {"PATH": search_path()}, check=True)


def _has_tools(names):
    node, npm, ripgrep = (shutil.which(tool, path=search_path()) for tool in ("node", "npm", "rg"))
    if not (node and npm):
        return False
    version = subprocess.check_output([node, "--version"], text=True)
    return set(names) <= ANY_NODE or bool(ripgrep and version.startswith("v24."))


def _conda(folder, packages, needed):
    conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if not conda:
        sys.exit(f"These agents need {needed}, or micromamba to install that.")
    _run(conda, "create", "-y", "-q", "-p", FOLDER / folder, "-c", "conda-forge", *packages)


def _python(name):
    if not (version := PYTHONS.get(name)):
        return sys.executable
    own = FOLDER / f"python/bin/python{version}"
    if not (own.exists() or shutil.which(own.name)):
        _conda("python", [f"python={version}"], f"Python {version}")
    return own if own.exists() else own.name


def install(names):
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"There is no live test for {unknown[0]}. The agents are: {' '.join(NAMES)}")
    if not _has_tools(names):
        _conda("node", TOOLS, "Node 24, npm and ripgrep")
    for name in names:
        if is_installed(name):
            continue
        print(f"Installing {pin(name)} into {FOLDER / name}", flush=True)
        shutil.rmtree(FOLDER / name, ignore_errors=True)
        if name in NPM:
            (FOLDER / name).mkdir(parents=True)
            _run("npm", "install", "--no-audit", "--no-fund", "--prefix", FOLDER / name, pin(name))
        else:
            _run(_python(name), "-m", "venv", FOLDER / name)
            _run(FOLDER / name / "bin/pip", "install", "-q", pin(name))
        (FOLDER / name / "installed").write_text(pin(name))


if __name__ == "__main__":
    install(sys.argv[1:] or NAMES)
