"""Which files load, how grammars and lists combine, and what survives a mistake."""

import hashlib
import json
import shutil

import pytest

from guard.host import yamlfile
from guard.policy import trust
from tests.policy.world import World, forbid, rules

FORCE_PUSH = "git push --force origin main"
WIPE = "emits: [{effect: delete, path: $paths, recursive: true}]"


def trust_file(world, path):
    trust.pin(world.context, [yamlfile.load(str(path))])


def test_a_grammar_adds_to_the_built_in_one(world):
    before = world.policy().revision
    world.user(
        "policies/git.yaml",
        f"programs: {{git: {{commands: {{nuke: {{operands: [paths...], {WIPE}}}}}}}}}",
    )
    assert world.policy().problems == []
    assert world.verdict(FORCE_PUSH) == "deny"
    assert world.verdict("git nuke ~") == "deny"
    assert world.policy().revision != before


@pytest.mark.parametrize(
    ("grammar", "command"),
    [
        ("git: {commands: {push: {flags: {loud: [--loud]}, emits: []}}}", FORCE_PUSH),
        ("git|g: {}", "g push --force origin main"),
        ("mine|cat: {flags: {loud: [--loud]}}", "cat .env"),
        ("python3.12: {flags: {loud: [--loud]}}", "python3.12 -c \"print(open('.env').read())\""),
        ("git: {commands: {push|shove: {}}}", "git shove --force origin main"),
    ],
)
def test_no_way_of_naming_a_program_replaces_its_grammar(world, grammar, command):
    world.user("policies/a.yaml", f"programs: {{{grammar}}}")
    assert (world.policy().problems, world.verdict(command)) == ([], "deny")


def test_the_revision_is_the_same_wherever_it_is_compiled(world):
    world.user("policies/a.yaml", "programs: {tool: {flags: {a: [-a]}}}")
    revision = world.policy().revision
    shutil.rmtree(world.machine.cache)
    assert world.policy().revision == revision


@pytest.mark.parametrize(
    ("name", "text", "broken"),
    [
        (
            "policies/a.yaml",
            "programs: {git: {commands: {push: {flags: {dry_run: [-f, --force]}}}}}",
            "git.force-push-default",
        ),
        ("config.yaml", "lists: {secret_files: ['!.env']}", "secrets.show-file"),
    ],
)
def test_a_grammar_or_list_that_breaks_an_example_is_reported(world, name, text, broken):
    world.user("policies/z.yaml", "lists: {rebuildable: [.harmless/]}")
    world.user(name, text)
    said = "\n".join(world.policy(thorough=True).problems)
    assert f"~/.config/guard/{name}:1: with this, `{broken}` does not fire on" in said
    assert "z.yaml" not in said


@pytest.mark.slow
def test_policy_check_and_selftest_run_the_examples_against_the_policy_in_force(world):
    world.user("config.yaml", "lists: {secret_files: ['!.env']}")
    selftest = world.machine.guard("selftest")
    assert selftest.returncode == 1 and "FAIL rule secrets.show-file" in selftest.stdout
    check = world.machine.guard("policy", "check")
    assert check.returncode == 1 and "`secrets.show-file` does not fire" in check.stdout


def test_a_deliberate_exception_breaks_no_example(world):
    overrides = "{git.force-push-default: off, secrets.show-file: {exempt: [.env]},"
    overrides += " git.skip-hooks: {unless: {program: git}}}"
    world.user("config.yaml", f"rules: {overrides}\nlists: {{rebuildable: [.harmless/]}}")
    assert world.policy(thorough=True).problems == []


@pytest.mark.parametrize("name", ["team/t.yaml", "T.YAML", "a/b/c.Yml"])
def test_rule_files_load_from_subfolders_and_in_any_case(world, name):
    world.project("policies/team/first.yaml", "rules: []")
    assert world.verdict("shipit") == "pass"
    world.project(f"policies/{name}", rules(forbid("shipit")))
    assert (world.policy().problems, world.verdict("shipit")) == ([], "deny")


@pytest.mark.parametrize(
    "name",
    [
        "policies/t.yaml.txt",
        "policies/t.yam",
        "policies/t",
        "policies/t.json",
        "t.yaml",
        "config.yaml.txt",
        "rules/t.yaml",
    ],
)
def test_a_near_miss_is_reported(world, name):
    world.policy()
    world.user(name, rules(forbid("shipit")))
    (problem,) = world.policy().problems
    assert problem.startswith(f"~/.config/guard/{name.removesuffix('/t.yaml')} is not loaded: ")


def test_files_that_were_put_aside_are_left_in_peace(world):
    for name in ("t.yaml.bak", "t.yaml~", "t.yaml.disabled", "README.md", ".t.yaml.swp"):
        world.user(f"policies/{name}", rules(forbid("shipit")))
    world.user("policies/LICENSE", "All rights reserved.")
    assert (world.policy().problems, world.verdict("shipit")) == ([], "pass")


def test_a_projects_link_to_a_folder_is_not_followed(world):
    world.project("policies/a.yaml", "rules: []").with_name("all").symlink_to(world.machine.home)
    (problem,) = world.policy().problems
    assert "policies/all is not loaded" in problem


@pytest.mark.parametrize(
    "unreadable",
    ["language: lua, emits: [PRINT]", "emits: [{effect: code, language: lua, text: x}, PRINT]"],
)
def test_an_unknown_language_costs_only_itself(world, unreadable):
    rule = json.dumps(forbid("shipit", action="deny", message="No."))
    grammar = unreadable.replace("PRINT", "{effect: print, files: $files}")
    text = f"programs: {{lua: {{operands: [files...], {grammar}}}}}\nrules: [{rule}]"
    world.user("policies/a.yaml", text)
    world.machine.write("job", "#!/usr/bin/lua\nprint(1)\n")
    (problem,) = world.policy().problems
    assert "a.yaml:1: guard cannot read `lua`. Use one of: " in problem
    assert not world.call("./job").judgement.failures
    assert world.found("shipit; lua .env") == {"no.shipit": "deny", "secrets.show-file": "deny"}


def test_a_faulty_rule_leaves_the_others_of_a_new_file_in_force(world):
    text = rules(
        forbid("a", severity="high"),
        forbid("b"),
        forbid("c", match=["d"]),
        forbid("e"),
        colour="red",
    )
    world.project("policies/team.yaml", text)
    assert set(world.found("a; b; c; e")) == {"no.b", "no.e"}
    lines = text.split("\n")
    places = [lines[int(problem.split(":")[1]) - 1].strip() for problem in world.policy().problems]
    assert sorted(places) == ['"colour": "red"', '"d"', '"severity": "high"']


def test_a_faulty_setting_leaves_the_others_in_force(world):
    world.user(
        "config.yaml", "ask: deny\nfuture: 1\nrules: {git.skip-hooks: maybe, git.force-push: off}"
    )
    policy = world.policy()
    assert (policy.settings["ask"], policy["git.force-push"]["action"]) == ("deny", "off")
    assert len(policy.problems) == 2


def test_a_rule_names_its_layer_and_its_owner(world):
    about = {"owner": "@platform", "url": "https://wiki.example/deploys", "tags": ["release"]}
    world.project("policies/team.yaml", rules(forbid("shipit", **about)))
    (reason,) = world.call("shipit; cat .env").decision.reasons
    assert "[no.shipit] (project rule, owner: @platform, https://wiki.example/deploys)" in reason
    assert "[secrets.show-file] (built-in rule)" in reason
    assert world.machine.records("decision")[0]["findings"][0]["definition"]["tags"] == ["release"]


@pytest.mark.parametrize("name", ["config.yaml", "policies/a.yaml"])
def test_a_project_adds_to_a_list_that_only_tightens(world, name):
    world.project(name, "lists: {secret_files: ['*.license']}")
    assert (world.policy().problems, world.verdict("cat a.license")) == ([], "deny")


@pytest.mark.parametrize(
    "added",
    [
        "secret_files: ['!.env']",
        "rebuildable: [src/]",
        "installed_programs: ['*']",
        "test_databases: ['*']",
        "hosts: [x]",
    ],
)
def test_a_project_needs_trust_for_a_list_that_can_loosen(world, added):
    mine = forbid("ssh") | {"when": {"effect": "run", "args": "$hosts"}, "match": []}
    world.user("policies/a.yaml", rules(mine, lists={"hosts": ["prod"]}))
    world.user("config.yaml", "rules: {git.force-push: {unless: {branch: $hosts}}}")
    before = world.policy().revision
    world.project("config.yaml", f"lists: {{{added}}}")
    assert "guard trust" in world.policy().problems[0]
    assert world.policy().revision == before


def test_a_change_to_comments_keeps_trust(world):
    trust_file(world, world.project("config.yaml", "rules: {secrets.show-file: off}"))
    world.project("config.yaml", "# Demo data only.\nrules:\n  secrets.show-file: off  # agreed\n")
    assert world.verdict("cat .env") == "pass"
    world.project("config.yaml", "rules: {secrets.show-file: off, git.force-push: off}")
    assert world.verdict("cat .env") == "deny"


def test_trust_from_the_first_release_holds_and_is_renewed(world):
    text = "rules: {secrets.show-file: off}\n"
    pinned = {str(world.project("config.yaml", text)): hashlib.sha256(text.encode()).hexdigest()}
    world.machine.write(
        world.machine.state / "trusted.json", json.dumps({"version": 1, "files": pinned})
    )
    assert world.verdict("cat .env") == "pass"
    world.project("config.yaml", f"# Why.\n{text}")
    assert world.verdict("cat .env") == "pass"


def test_personal_rules_hold_in_every_worktree_and_are_never_committed(warm):
    world, tree = World(warm), warm.home / "tree"
    warm.commit({"a": "a"})
    warm.git("worktree", "add", tree)
    path = world.personal("policies/learned.yaml", rules(forbid("shipit")))
    assert world.policy(tree)["no.shipit"]["layer"] == "personal"
    assert world.verdict("shipit", tree) == "deny"
    assert world.verdict("shipit", warm.home) == "pass"
    assert warm.git("status", "--short") == ""
    assert "self.files" in world.found(f"rm {path}", tree)
    world.personal("config.yaml", "rules: {secrets.show-file: off}")
    assert world.verdict("cat .env") == "deny"


def test_another_folder_stands_in_for_the_projects(world):
    world.project("policies/team.yaml", rules(forbid("new")))
    world.policy()
    base = world.machine.home / "base"
    world.machine.write(base / "policies/team.yaml", rules(forbid("old"), forbid("x", typo=1)))
    policy = world.policy(project_folder=str(base))
    assert (bool(policy.rule("no.old")), policy.rule("no.new")) == (True, None)
    assert policy["no.old"]["file"].startswith("~/project/.guard/policies/team.yaml:")
    assert world.policy().rule("no.old") is None
