import json

import pytest

from tests.notes.sample import MANUAL, TASK, fill

pytestmark = pytest.mark.usefixtures("warm")


def test_add_search_and_show(machine):
    added = machine.guard("notes", "add", "Zebra care", "--tag", "zoo", stdin="Feed \x1b[2Jhay.")
    assert added.stdout == "Saved in ~/.local/share/guard/vault/Zebra care.md\n"
    (hit,) = json.loads(machine.guard("notes", "search", "feeding", "zebras", "--json").stdout)
    assert hit.pop("score") > 0
    passage = {"heading": "", "line": 4, "text": "# Zebra care\n\nFeed \x1b[2Jhay."}
    assert hit == {"path": "Zebra care.md", "title": "Zebra care", **passage}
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


def test_search_gives_the_passage_and_show_gives_its_section(machine):
    fill(machine, {"Manual.md": MANUAL})
    found = machine.guard("notes", "search", "rotate the signing key").stdout
    line = MANUAL.split("\n").index("### Rotate the signing key") + 1
    assert f"Manual.md:{line}  Keys > Rotate the signing key\n    Announce the" in found
    shown = machine.guard("notes", "show", "Manual.md#Keys > Rotate the signing key").stdout
    assert shown == "### Rotate the signing key\n\nAnnounce the successor a week ahead.\n"


def test_lint_names_each_problem_and_fails(machine):
    fill(machine)
    assert machine.guard("notes", "lint").returncode == 0
    fill(machine, {"Old.md": "\nSee [[Nowhere]]."})
    done = machine.guard("notes", "lint")
    assert done.returncode == 1
    assert done.stdout.startswith("Old.md:2: broken-link: [[Nowhere]] leads to no note or file\n")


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
