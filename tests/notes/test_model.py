"""Search by meaning, with the real model and through real processes. `.ci/model` runs these."""

import json
import re
import shutil
import sqlite3
import time

import pytest

from tests.machine import OUTER_ENVIRONMENT, REPOSITORY, Machine
from tests.notes.sample import MANUAL, NOTES, TASK, fill

pytestmark = pytest.mark.model

HUB = {
    name: value
    for name, value in OUTER_ENVIRONMENT.items()
    if re.search("^HF_HUB_|^HF_ENDPOINT|^SSL_|_PROXY$", name, re.I)
}
# They share no word with their notes.
PRINTER = "the laser copier's pages come out faint, it is low on ink"
LATTE = "how do I clean limescale out of the cappuccino maker"


@pytest.fixture(scope="session")
def fetched(tmp_path_factory):
    """A machine on which `guard notes model` has been run, and what that printed."""
    machine = Machine(tmp_path_factory.mktemp("fetch"))
    fill(machine)
    machine.write(machine.config / "config.yaml", "# Mine\ngate: relevant  # as it was\n")
    machine.done = machine.guard("notes", "model", env=HUB)
    assert machine.done.returncode == 0, machine.done.stderr
    (machine.model,) = (machine.home / ".local/share/guard/models").glob("*/")
    return machine


@pytest.fixture
def ready(warm, fetched):
    fill(warm, NOTES | {"Manual.md": MANUAL})
    warm.model = shutil.copytree(fetched.model, warm.home / "my model")
    assert warm.guard("notes", "model", "../my model").returncode == 0
    return warm


def best(machine, text):
    hits = json.loads(machine.guard("notes", "search", text, "--json").stdout)
    return (hits[0]["path"], hits[0]["heading"]) if hits else None


def prompt(machine, text, session):
    machine.claude("SessionStart", session, source="startup")
    return machine.claude("UserPromptSubmit", session, prompt=text)


def vectors(machine):
    (file,) = machine.cache.glob("vectors-*.db")
    return {digest for (digest,) in sqlite3.connect(file).execute("SELECT digest FROM vectors")}


def test_the_command_fetches_indexes_and_turns_it_on(fetched):
    assert f"Embedding {len(NOTES)} passages" in fetched.done.stderr
    settings = (fetched.config / "config.yaml").read_text()
    assert settings.startswith("# Mine\ngate: relevant  # as it was\nembedding_model: ")
    assert best(fetched, LATTE) == ("office/Coffee.md", "")
    again = fetched.guard("notes", "model", env={"HF_HUB_OFFLINE": "1"})
    assert (again.returncode, again.stderr) == (0, "")
    assert [path.name for path in fetched.home.rglob("Microsoft")] == []  # onnxruntime's telemetry


def test_a_fetch_that_fails_leaves_the_model_in_use(ready):
    before = (ready.config / "config.yaml").read_text()
    done = ready.guard("notes", "model", "Some/other", env={"HF_HUB_OFFLINE": "1"})
    assert (done.returncode, "Some/other cannot be fetched" in done.stderr) == (1, True)
    assert (ready.config / "config.yaml").read_text() == before


def test_a_paraphrase_finds_its_passage_until_the_model_is_turned_off(ready):
    assert best(ready, PRINTER) == ("Manual.md", "Printers")
    assert prompt(ready, "write a haiku about autumn", "a").context == ""
    assert "DynamoDB" in prompt(ready, TASK, "b").context
    assert "平台证书" in prompt(ready, "回调验签失败了", "c").context
    ready.guard("notes", "model", "--off")
    assert best(ready, LATTE) is None


def test_it_is_loaded_for_a_prompt_or_an_unclear_consult_and_nothing_else(ready):
    def loaded(event, **fields):
        payload = {"hook_event_name": event, "session_id": "s", "cwd": str(ready.project)}
        done = ready.hook("claude", payload | fields, env={"PYTHONPROFILEIMPORTTIME": "1"})
        assert "guard.pipeline" in done.stderr and "huggingface_hub" not in done.stderr
        return "onnxruntime" in done.stderr

    def read(note):
        call = {"tool_name": "Read", "tool_input": {"file_path": str(ready.vault / note)}}
        call["tool_use_id"] = note
        return loaded("PreToolUse", **call), loaded("PostToolUse", tool_response={}, **call)

    assert not loaded("SessionStart", source="startup")
    assert loaded("UserPromptSubmit", prompt=LATTE)
    assert read("Playbook.md") == (False, False)
    assert read("backend/Money.md") == (False, True)
    assert [r["decided_by"] for r in ready.records("consult")] == ["always-relevant", "embedding"]


def test_the_remote_model_is_asked_only_what_keywords_and_the_local_one_leave(ready):
    remote = ready.write(ready.home / "remote.sh", """echo '{"relevant": true}'""")
    with (ready.config / "config.yaml").open("a") as config:
        config.write(f"model: {{command: sh {remote}}}\n")

    def verify(task, note):
        found = json.loads(ready.guard("verify", "--task", task, "--note", note, "--json").stdout)
        return found["verdict"], found["decided_by"]

    assert verify(TASK, "Stuck apply") == ("relevant", "keywords")
    assert verify(LATTE, "Money") == ("off-topic", "embedding")
    assert verify(LATTE, "微信支付") == ("relevant", "model")  # the English model cannot read it


def test_an_edit_is_embedded_in_the_background_and_costs_only_its_passage(ready):
    before = vectors(ready)
    ready.write(ready.vault / "Manual.md", MANUAL.replace("a week", "a month"))
    assert "a month ahead" in prompt(ready, "rotate the signing key", "s").context
    give_up = time.monotonic() + 100
    while len(vectors(ready) ^ before) < 2 and time.monotonic() < give_up:
        time.sleep(0.1)
    assert (len(vectors(ready) - before), len(before - vectors(ready))) == (1, 1)


def test_damaged_vectors_are_made_again(ready):
    for file in ready.cache.glob("vectors-*"):
        file.write_bytes(b"\xa5" * 9000)
    assert best(ready, PRINTER) == ("Manual.md", "Printers")


def test_a_model_that_breaks_again_is_reported_again(ready):
    graph = next(ready.model.glob("onnx/*.onnx"))
    whole = graph.read_bytes()
    told = []
    for session, data in enumerate((whole[:5000], whole[:5000], whole, whole[:5000])):
        graph.write_bytes(data)
        reply = prompt(ready, TASK, str(session))
        assert "DynamoDB" in reply.context
        told.append("keywords only" in reply.notice)
    assert told == [True, False, False, True]


def test_the_figures_on_the_labelled_set(machine, fetched):
    done = machine.run("python", REPOSITORY / "benchmarks/relevance.py", "--model", fetched.model)
    share = {line[:30].strip(): float(line[30:].split("%")[0]) for line in done.stdout.splitlines()}
    assert share["right note in the top three"] >= 82
    assert share["no text when no note fits"] >= 85
    assert share["right notes called off-topic"] <= 3
    assert share["wrong notes called relevant"] <= 3
    assert share["pairs decided"] >= 50
