"""A project's rules apply to every effect inside it, from wherever the call is made."""

import pytest

from guard.host import yamlfile
from guard.policy import trust
from tests.policy.world import forbid, rules

GENERATED = {"id": "generated", "when": {"effect": ["write", "delete"], "reaches": "src/gen"}}


@pytest.fixture
def home(world):
    world.project("policies/team.yaml", rules(forbid("shipit"), GENERATED))
    return world.machine.home


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("cd project && shipit deploy", "no.shipit"),
        ("(cd project/src; bash -c shipit)", "no.shipit"),
        ("env -C project shipit", "no.shipit"),
        ("echo x > project/src/gen/a.ts", "generated"),
        ('touch "project/src/gen/$NAME"', "generated"),
        ("touch link/gen/a.ts", "generated"),
        ("cd link && shipit", "no.shipit"),
        ("echo 'rules: []' > project/.guard/policies/team.yaml", "self.files"),
    ],
)
def test_from_the_parent_folder(world, home, command, rule):
    (home / "project/src").mkdir()
    (home / "link").symlink_to(home / "project/src")
    assert world.found(command, home) == {rule: "deny"}


@pytest.mark.parametrize(
    "command",
    [
        "shipit",
        "cat project/README; shipit",
        "touch src/gen/a",
        "ssh host 'cd project && shipit'",
        "cd project-b && shipit",
    ],
)
def test_what_happens_outside_it_is_not_its_business(world, home, command):
    assert world.found(command, home) == {}


def test_from_another_project_and_from_a_repository_inside_it(world, home):
    for folder in (home / "other", home / "project/vendor/lib"):
        (folder / ".git").mkdir(parents=True)
    assert world.verdict("cd ../project && shipit", home / "other") == "deny"
    assert world.verdict("shipit", home / "project/vendor/lib") == "deny"


def test_its_tighter_settings_for_rules_follow_and_its_looser_ones_do_not(world, home):
    config = (
        "rules: {git.skip-hooks: deny, secrets.show-file: off}\nlists: {secret_files: ['*.lic']}"
    )
    path = world.project("config.yaml", config)
    assert world.verdict("cat project/a.lic", home) == "deny"
    trust.pin(world.context, [yamlfile.load(str(path))])
    assert world.verdict("git -C project commit -n", home) == "deny"
    assert world.verdict("cat project/.env", home) == "deny"


def test_a_persons_path_rule_starts_at_each_repository(world):
    world.user("policies/mine.yaml", rules(GENERATED))
    assert world.verdict("touch project/src/gen/a", world.machine.home) == "deny"


def test_one_finding_is_not_given_twice(world, home):
    world.user(
        "policies/mine.yaml",
        rules({"id": "logs", "message": "No.", "when": {"effect": "write", "path": "*.log"}}),
    )
    assert [f.rule for f in world.call("touch project/a.log", home).decision.findings] == ["logs"]


def test_requirements_and_limits_count_there(world, home):
    tested = {"requires": {"when": {"effect": "run", "program": "pytest"}, "since": "session"}}
    world.project(
        "policies/team.yaml", rules(forbid("shipit", **tested), forbid("page", limit={"count": 1}))
    )
    assert world.verdict("cd project && shipit", home) == "deny"
    world.succeed("cd project && pytest", home)
    assert world.verdict("cd project && shipit", home) == "pass"
    world.succeed("page")
    assert world.verdict("cd project && page", home) == "deny"


def test_its_broken_file_is_reported(world, home):
    world.project("policies/broken.yaml", "rules: [")
    assert "broken.yaml" in "".join(world.call("cd project && ls", home).outcome.notices)
