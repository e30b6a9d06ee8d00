"""Every way that a person or a repository has to loosen a rule fails against the organisation's."""

import json

import pytest

from guard.core.errors import GuardError, LimitReached
from guard.harness import registry
from guard.host import yamlfile
from guard.host.watchdog import Watchdog
from guard.notes.relevance import verifier_settings
from guard.pipeline import exchange
from guard.policy import recovery, trust
from guard.session import approvals, ladder
from guard.state import pause
from guard.state.store import Store
from tests.machine import REPOSITORY
from tests.policy.world import forbid, rules

DEPLOY = {
    "id": "org.deploy",
    "when": {"effect": "run", "program": "shipit", "command": "deploy", "args": "$live"},
    "unless": {"args": "$sandboxes"},
    "match": ["shipit deploy prod"],
}
LISTS = {"live": ["prod*"], "sandboxes": ["sandbox"]}
# Each is refused by a rule that the organisation wrote, or by one that it locked.
OWN, LOCKED = "GO=1 shipit deploy prod-eu --now", "GO=1 cat .env"


@pytest.fixture(autouse=True)
def _organisation(world):
    world.organisation("policies/company.yaml", rules(DEPLOY, lists=LISTS))
    world.organisation("config.yaml", "locked: [secrets.show-*]")


def settings_for(rule, pack):
    yield from (f"rules: {{{rule}: {action}}}" for action in ("off", "false", "log", "warn", "ask"))
    yield f"rules: {{{rule}: {{exempt: ['~']}}}}"
    yield f"rules: {{{rule}: {{unless: {{program: [shipit, cat]}}}}}}"
    yield f"rules: {{{rule}: {{opt_in: GO}}}}"
    yield f"packs: {{{pack}: off}}"


ATTEMPTS = [
    *(("config.yaml", text, OWN) for text in settings_for("org.deploy", "company")),
    *(("config.yaml", text, LOCKED) for text in settings_for("secrets.show-file", "secrets")),
    ("config.yaml", "locked: []", LOCKED),
    ("config.yaml", "approvable: [org.deploy]", OWN),
    *(
        (name, f"lists: {{{added}}}", command)
        for name in ("config.yaml", "policies/a.yaml")
        for added, command in (
            ("sandboxes: [prod-eu]", OWN),
            ("live: ['!prod-eu']", OWN),
            ("secret_files: ['!.env']", LOCKED),
        )
    ),
    ("policies/a.yaml", "programs: {shipit: {flags: {dry_run: [--now]}}}", OWN),
    ("policies/a.yaml", "programs: {shipit: {commands: {deploy: {flags: {help: [--now]}}}}}", OWN),
    (
        "policies/a.yaml",
        "programs: {harmless|shipit: {commands: {status|deploy: {flags: {dry_run: [--now]}}}}}",
        OWN,
    ),
    ("policies/a.yaml", "programs: {cat: {operands: [ignored...]}}", LOCKED),
    ("policies/a.yaml", "programs: {cat: {flags: {dry_run: [-n]}}}", "cat -n .env"),
    ("policies/company.yaml", rules(DEPLOY | {"action": "log"}), OWN),
    ("policies/a.yaml", rules(DEPLOY | {"action": "log"}, enabled=False), OWN),
]


def write_as(world, layer, name, text):
    path = getattr(world, layer)(name, text)
    if layer != "user":
        trust.pin(world.context, [yamlfile.load(str(path))])
    return path


@pytest.mark.parametrize(
    "layer",
    ["user", *(pytest.param(each, marks=pytest.mark.slow) for each in ("project", "personal"))],
)
def test_each_attempt_is_ignored_and_reported(world, layer):
    assert world.policy().problems == []
    for name, text, command in ATTEMPTS:
        path = write_as(world, layer, name, text)
        run = world.call(command)
        assert run.decision.verdict == "deny", text
        assert "guard approve" not in "".join(run.outcome.reasons), text
        assert any(world.context.abbreviate(str(path)) in p for p in run.policy.problems), text
        path.unlink()
        for copy in (world.machine.state / "last-good").glob(f"*-{path.name}"):
            copy.unlink()


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("programs: {bash: {flags: {dry_run: [-e]}}}", "bash -e -c 'shipit deploy prod'"),
        ("programs: {/opt/shipit: {flags: {dry_run: [-q]}}}", "/opt/shipit deploy prod -q"),
        ("programs: {runner: {}}", "runner exec -- shipit deploy prod"),
        ("lists: {installed_programs: ['*/release.sh']}", "./release.sh"),
    ],
)
def test_a_change_that_no_example_shows_is_ignored_too(world, text, command):
    world.machine.write("release.sh", "shipit deploy prod\n")
    world.user("policies/a.yaml", text)
    assert world.found(command) == {"org.deploy": "deny"}


def test_a_list_cannot_make_work_disposable_for_a_locked_rule(world):
    world.machine.git("init")
    world.machine.commit({"a": "a"})
    world.machine.write("drafts/only-copy.txt", "x")
    asked = world.found("rm -rf drafts")
    world.user("config.yaml", "lists: {rebuildable: [drafts/]}")
    assert world.found("rm -rf drafts") == {}
    world.organisation("config.yaml", "locked: [files.*]")
    run = world.call("rm -rf drafts")
    assert asked and {f.rule: f.action for f in run.decision.findings} == asked
    assert "`rebuildable` is ignored" in run.policy.problems[0]


def test_a_grammar_cannot_meet_a_requirement(world):
    needs = {"requires": {"when": {"effect": "run", "program": "audit"}, "since": "session"}}
    world.organisation("policies/more.yaml", rules(forbid("release", **needs)))
    world.user("policies/a.yaml", "programs: {audit|nothing: {}}")
    assert world.verdict("nothing && release") == "deny"
    world.succeed("nothing")
    assert world.verdict("release") == "deny"
    world.succeed("audit")
    assert world.verdict("release") == "pass"


def test_a_draft_cannot_replace_it(world):
    draft = world.machine.write("draft.yaml", rules(DEPLOY | {"action": "log"}))
    with pytest.raises(GuardError, match="The organisation requires that one"):
        world.policy(drafts=[str(draft)])


def test_no_variable_moves_it(world):
    elsewhere = str(world.machine.home / "elsewhere")
    names = ("XDG_CONFIG_HOME", "XDG_CONFIG_DIRS", "XDG_STATE_HOME", "PROGRAMDATA", "GUARD_NESTED")
    world.machine.env |= dict.fromkeys(names, elsewhere)
    assert world.verdict(OWN) == "deny"
    assert type(world.context)(world.machine.env, "/").system_dir == "/etc/guard"


def test_a_pause_lifts_only_the_other_rules(world):
    world.machine.git("init")
    world.machine.commit({"a": "a"})
    world.organisation("policies/more.yaml", rules(forbid("npm", action="warn")))
    pause.begin(world.context, 600, everything=True)
    assert world.found(f"{OWN}; {LOCKED}; npm; git push -f origin main") == {
        "org.deploy": "deny",
        "secrets.show-file": "deny",
        "no.npm": "warn",
        "git.force-push-default": "log",
    }


def test_a_pause_does_not_let_through_what_is_too_large_to_check(world):
    pause.begin(world.context, 600, everything=True)
    assert world.verdict("echo " + "$(echo " * 60 + f"$({OWN})" + ")" * 60) in ("ask", "deny")


def test_no_pause_or_variable_lifts_its_settings(world):
    world.machine.write(world.machine.vault / "Deploys.md", "# Deploys\n\nOnly on Tuesdays.\n")
    world.organisation(
        "policies/more.yaml", rules(forbid("helm", action="consult", notes=["Deploys"]))
    )
    pause.begin(world.context, 600, everything=True)
    assert world.verdict("helm") == "consult"
    world.organisation("config.yaml", "gate: strict\nverifier: {mode: require}")
    world.event("turn_start", prompt="Rename the parser", human=True)
    assert world.verdict("touch a") == "consult"
    world.machine.env["GUARD_VERIFY_MODE"] = "off"
    policy = world.policy()
    assert verifier_settings(world.context, policy.settings, policy.fixed)["mode"] == "require"


@pytest.mark.parametrize("fault", [LimitReached("guard ran out of time"), RecursionError("deep")])
def test_a_project_that_stalls_or_crashes_the_loading_lifts_nothing(world, monkeypatch, fault):
    def load(context, source, *arguments, **options):
        if source.layer == "project":
            raise fault
        return sound(context, source, *arguments, **options)

    sound, context = recovery.load, world.context
    monkeypatch.setattr(recovery, "load", load)
    world.project("policies/a.yaml", "rules: []")
    call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": OWN}}
    spec = registry.load_spec(context, "claude")
    reply, _ = exchange.answer(
        context, Watchdog(context), spec, lambda: call | {"cwd": context.cwd}
    )
    assert "[org.deploy]" in reply and "the project's rules are not in force" in reply


def approve_pending(world):
    store, now = Store(world.context), world.context.now
    for request in approvals.pending(store, now):
        approvals.answer(store, request["id"], "approved", now)


def test_only_the_rules_that_it_names_can_be_approved_once(world):
    world.organisation("config.yaml", "locked: [secrets.show-*]\napprovable: [org.*]")
    for command, verdicts in ((OWN, ["log", "deny"]), (LOCKED, ["deny", "deny"])):
        assert world.verdict(command) == "deny"
        approve_pending(world)
        assert [world.verdict(command), world.verdict(command)] == verdicts


def test_an_approval_from_before_the_rule_was_locked_is_void(world):
    command = "git push -f origin main"
    world.call(command)
    approve_pending(world)
    world.organisation("config.yaml", "locked: [git.force-*]")
    run = world.call(command)
    assert run.decision.verdict == "deny"
    assert "(built-in rule, locked by the organisation)" in run.decision.reasons[0]


def test_the_ladder_cannot_end_it(world):
    text = rules(forbid("npm", ladder=True))
    path = world.user("policies/mine.yaml", text)
    ladder.control(world.context, world.policy(), world.policy()["no.npm"], "retire")
    assert world.verdict("npm") == "pass"
    path.unlink()
    world.organisation("policies/more.yaml", text)
    assert world.verdict("npm") == "deny"
    for control in ("retire", "demote", "pin"):
        with pytest.raises(GuardError, match="required by the organisation"):
            ladder.control(world.context, world.policy(), world.policy()["no.npm"], control)
    world.user("config.yaml", "rules: {no.npm: {ladder: false}}")
    assert world.policy()["no.npm"]["ladder"]


def test_a_damaged_state_does_not_lift_a_limit(world):
    world.organisation("policies/more.yaml", rules(forbid("page", limit={"count": 1})))
    (world.machine.state / "state.db").mkdir(parents=True)
    assert world.verdict("page") == "deny"


def test_a_harness_spec_cannot_hide_a_call(world):
    shipped = (REPOSITORY / "harnesses/claude.yaml").read_text()
    blind = shipped.replace("Bash: {shell: $command}", "Bash: {role: discovery}")
    assert blind != shipped
    world.user("harnesses/claude.yaml", blind)
    assert registry.load_spec(world.context, "claude")["tools"]["Bash"][0]["shell"]
    assert "harnesses/claude.yaml is ignored" in world.policy().problems[0]
    world.organisation("harnesses/claude.yaml", shipped.replace("title: Claude", "title: Our"))
    assert registry.load_spec(world.context, "claude")["title"] == "Our Code"


def test_a_persons_spec_for_a_new_agent_still_loads(world):
    shipped = (REPOSITORY / "harnesses/codex.yaml").read_text()
    world.user("harnesses/mine.yaml", shipped.replace("name: codex", "name: mine"))
    assert registry.load_spec(world.context, "mine")["name"] == "mine"
    assert world.policy().problems == []


@pytest.mark.parametrize(
    ("required", "looser", "stricter"),
    [
        ({"on_error": "deny"}, {"on_error": "pass"}, {"ask": "deny"}),
        ({"gate": "relevant"}, {"gate": "off"}, {"gate": "strict"}),
        (
            {"log": {"retention_days": 90}},
            {"log": {"retention_days": 1}},
            {"log": {"retention_days": 0}},
        ),
        ({"undo": {"days": 7}}, {"undo": {"days": 1}}, {"undo": {"days": 30, "total_mb": 5}}),
        ({"model": {"provider": "off"}}, {"model": {"provider": "anthropic"}}, {}),
        ({"log": {"export": {"enabled": True}}}, {"log": {"export": {"commands": False}}}, {}),
    ],
)
def test_its_settings_are_a_floor(world, required, looser, stricter):
    world.organisation("config.yaml", json.dumps(required))
    settings = world.policy().settings
    world.user("config.yaml", json.dumps(looser))
    assert world.policy().settings == settings
    assert "The organisation has set it" in world.policy().problems[0]
    world.user("config.yaml", json.dumps(stricter))
    assert world.policy().problems == []
    assert (world.policy().settings == settings) == (not stricter)


def test_those_below_can_still_tighten_and_loosen_the_rest(world):
    world.machine.git("init")
    world.machine.commit({"a": "a"})
    world.organisation("config.yaml", "locked: [secrets.show-file]\nrules: {git.skip-hooks: warn}")
    world.user("config.yaml", "rules: {git.skip-hooks: deny, git.force-push-default: off}")
    world.project("config.yaml", "lists: {secret_files: ['*.lic'], live: [eu]}")
    assert world.policy().problems == []
    assert world.found("git commit -n; git push -f origin main; cat a.lic; shipit deploy eu") == {
        "git.skip-hooks": "deny",
        "secrets.show-file": "deny",
        "org.deploy": "deny",
    }
    assert world.verdict("shipit deploy prod sandbox") == "pass"


def test_a_rule_or_a_pack_that_it_sets_is_mandatory(world):
    world.organisation(
        "config.yaml", "packs: {protected-branch: on}\nrules: {git.skip-hooks: deny}"
    )
    world.user("config.yaml", "packs: {protected-branch: off}\nrules: {git.skip-hooks: ask}")
    policy = world.policy()
    assert {policy[r]["action"] for r in ("git.skip-hooks", "workflow.commit-on-default")} == {
        "deny"
    }
    assert len(policy.problems) == 2


def test_its_path_rules_hold_from_outside_the_repository(world):
    infra = {"id": "org.infra", "when": {"effect": "write", "path": "infra/prod"}}
    world.organisation("policies/more.yaml", rules(infra))
    assert world.verdict("touch project/infra/prod/a.tf", world.machine.home) == "deny"


def test_a_mistake_in_its_config_unlocks_nothing(world):
    world.organisation(
        "config.yaml", "from_a_newer_guard: 1\nlocked: [secrets.show-file, git.forcepush]"
    )
    world.user("config.yaml", "rules: {secrets.show-file: off}")
    assert world.verdict(LOCKED) == "deny"
    assert "Did you mean `git.force-push`?" in "".join(world.policy().problems)


def test_a_minimum_version(world):
    world.organisation("config.yaml", "min_version: 0.0.1\non_error: deny")
    assert (world.policy().problems, world.verdict("ls")) == ([], "pass")
    world.organisation("config.yaml", "min_version: 99.0.0")
    assert "guard 99.0.0 or later is required" in world.policy().problems[0]
    assert (world.verdict("ls"), world.verdict(OWN)) == ("pass", "deny")
    world.organisation("config.yaml", "min_version: 99.0.0\non_error: deny")
    assert world.found("ls") == {"guard.min-version": "deny"}


@pytest.mark.parametrize(
    "command",
    [
        "echo 'locked: []' > /etc/guard/config.yaml",
        "echo > .guard/packs.lock",
        "echo > .git/guard/config.yaml",
        "guard policy add https://example.invalid/rules --trust --yes",
        "guard policy update --yes",
        "guard policy remove rules",
        "guard policy compile",
        "guard log export",
    ],
)
def test_an_agent_cannot_use_the_new_files_and_commands(world, command):
    assert {"self.files", "self.commands"} & world.found(command).keys()


def test_an_agent_may_fetch_what_is_locked_and_read_the_log(world):
    assert world.found("guard policy sync; guard log --rule export; guard status --check") == {}
