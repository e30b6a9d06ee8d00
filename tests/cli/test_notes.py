import json

import pytest

from tests.notes.sample import TASK, fill

pytestmark = pytest.mark.usefixtures("warm")


def test_add_search_and_show(machine):
    added = machine.guard("notes", "add", "Zebra care", "--tag", "zoo", stdin="Feed \x1b[2Jhay.")
    assert added.stdout == "Saved in ~/.local/share/guard/vault/Zebra care.md\n"
    (hit,) = json.loads(machine.guard("notes", "search", "feeding", "zebras", "--json").stdout)
    assert hit == {"path": "Zebra care.md", "title": "Zebra care", "score": hit["score"]}
    assert machine.guard("notes", "show", "zebra care").stdout.endswith("Feed \\x1b[2Jhay.\n")
    missing = machine.guard("notes", "show", "zebra")
    assert (missing.returncode, "Zebra care.md" in missing.stderr) == (1, True)


def test_text_may_be_a_list_but_a_misspelt_option_is_an_error(machine):
    machine.guard("notes", "add", "Rules", "- the first\n- the second", "--project")
    saved = (machine.project / ".guard/notes/Rules.md").read_text()
    assert saved == "# Rules\n\n- the first\n- the second\n"
    assert "no option --projct" in machine.guard("notes", "add", "Rules", "--projct").stderr


def test_a_first_indexing_shows_progress_apart_from_the_results(machine):
    fill(machine, {f"{number}.md": "zebra" for number in range(400)})
    done = machine.guard("notes", "search", "zebra", "--json", "--limit", "2")
    assert len(json.loads(done.stdout)) == 2
    assert "400 of 400" in done.stderr


def test_a_missing_vault_is_an_error(machine):
    machine.write(machine.config / "config.yaml", "vault: ~/unmounted")
    done = machine.guard("notes", "search", "zebra")
    assert (done.returncode, "~/unmounted" in done.stderr) == (1, True)


def test_verify(machine):
    fill(machine)
    found = json.loads(
        machine.guard("verify", "--task", TASK, "--note", "Stuck apply", "--json").stdout
    )
    assert (found["verdict"], found["decided_by"]) == ("relevant", "keywords")
    assert set(found["terms"]) == {"terraform", "state", "locked"}
    outside = machine.write("recipe.txt", "Whisk two eggs.")
    told = machine.guard("verify", "--task", TASK, "--note", outside, "--explain").stdout
    assert told.startswith("off-topic")
    assert "Better: infra/Terraform state lock.md" in told
