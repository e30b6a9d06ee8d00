"""An embedding model that is missing or broken. These need no model and no network."""

import pytest

from guard.host.context import Context
from guard.notes.library import Library
from guard.notes.vault import Vault
from tests.notes.agent import Agent, primed_agent
from tests.notes.sample import TASK, fill

TOKENIZER = '{"model": {"type": "WordLevel", "vocab": {"[UNK]": 0}, "unk_token": "[UNK]"}}'


@pytest.fixture(autouse=True)
def no_indexer(warm, monkeypatch):
    fill(warm)
    monkeypatch.setattr("guard.host.background.start", lambda *_: None)


@pytest.mark.parametrize(
    ("setting", "files", "cause"),
    [
        ("Some/name", {}, "there is no folder"),
        ("~/model", {"tokenizer.json": TOKENIZER}, "has no model.onnx"),
        ("~/model", {"model.onnx": "x"}, "has no tokenizer.json"),
        ("~/model", {"model.onnx": "x", "tokenizer.json": "{"}, "cannot be loaded"),
        ("~/model", {"model.onnx": "x", "tokenizer.json": TOKENIZER}, "cannot be loaded"),
    ],
)
def test_keywords_carry_on_and_the_person_is_told_once(machine, capfd, setting, files, cause):
    for name, text in files.items():
        machine.write(machine.home / "model" / name, text)
    agent = primed_agent(machine, f"embedding_model: {setting}")
    first = agent.prompt(TASK)
    (notice,) = first.notices
    assert "DynamoDB" in first.said
    assert "keywords only" in notice and cause in notice
    later = [agent.prompt("my latte tastes of chalk"), agent.read("office/Coffee.md")]
    later.append(Agent(machine, session="next").prompt(TASK))
    assert [outcome.notices for outcome in later] == [[], [], []]
    assert capfd.readouterr().err == ""


def test_with_little_time_left_the_model_is_not_tried(machine):
    context = Context.current(seconds=1)
    library = Library(Vault(context, None, str(machine.project), model="~/gone"), "quick")
    assert library.search(TASK, 1)[0].title == "Terraform state lock"
    assert library.model.problem == ""


def test_doctor_goes_on_reporting_it(machine):
    machine.write(machine.config / "config.yaml", "embedding_model: ~/gone\nnote_sources: [claud]")
    report = machine.guard("doctor").stdout
    assert "the embedding model cannot be used" in report and "`claud`" in report


def test_only_the_person_chooses_the_model(machine):
    assert primed_agent(machine).shell("guard notes model Some/name").verdict == "deny"


def test_without_the_extra_the_way_to_install_it_is_named(machine):
    machine.write(machine.home / "hidden/onnxruntime.py", "raise ImportError(name='onnxruntime')")
    done = machine.guard("notes", "model", env={"PYTHONPATH": str(machine.home / "hidden")})
    assert (done.returncode, "[semantic]" in done.stderr) == (1, True)


@pytest.mark.parametrize(("name", "cause"), [("~", "has no model.onnx"), ("./no", "not a folder")])
def test_a_bad_choice_changes_no_setting(machine, name, cause):
    done = machine.guard("notes", "model", name)
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert not (machine.config / "config.yaml").exists()
