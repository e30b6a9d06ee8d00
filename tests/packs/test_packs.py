"""Packs, through the real commands and real git repositories."""

import shutil

import pytest
import yaml

from guard.core.errors import GuardError
from guard.packs import remote
from guard.policy import sources
from guard.policy.pinning import Shelf
from tests.machine import Machine
from tests.policy.world import World, forbid, rules
from tests.replay import transcripts

LOOSE = rules(
    forbid("npm"), lists={"secret_files": ["!.env"]}, programs={"cat": {"operands": ["x..."]}}
)


class Upstream:
    def __init__(self, machine, name="rules"):
        self.machine = machine
        self.path = machine.home.parent / name
        self.url = self.path.as_uri()
        self.path.mkdir()
        self.git("init", "-b", "main")

    def git(self, *args):
        return self.machine.git(*args, cwd=self.path)

    def commit(self, files):
        for name, text in files.items():
            self.machine.write(self.path / name, text)
        self.git("add", "-A")
        self.git("commit", "-m", "Rules")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def world(warm):
    warm.git("init", "-b", "main")
    return World(warm)


@pytest.fixture
def upstream(warm):
    upstream = Upstream(warm)
    upstream.first = upstream.commit(
        {"policies/a.yaml": rules(forbid("shipit")), "notes/Deploys.md": "# Deploys\n"}
    )
    return upstream


def policy(machine, *args, status=0, **options):
    done = machine.guard("policy", *args, **options)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def add(world, source, upstream, *, trusted=False):
    shelf = Shelf(world.context, source)
    pin = shelf.fetch(upstream.path.name, upstream.url, "", trusted=trusted)
    shelf.save([*shelf.pins.values(), pin])


@pytest.mark.slow
def test_add_update_and_remove(world, machine, upstream):
    said = policy(machine, "add", upstream.url, "--yes")
    assert "+ no.shipit (deny)" in said and "+ notes/Deploys.md" in said
    lock = machine.config / "packs.lock"
    assert yaml.safe_load(lock.read_text())["packs"][0]["commit"] == upstream.first
    assert "[no.shipit] (user rule, pack rules)" in machine.bash("shipit").reason

    upstream.commit({"policies/a.yaml": rules(forbid("shipit", action="warn"), forbid("npm"))})
    assert world.verdict("npm ci") == "pass"
    transcripts.claude(machine, ["npm ci", "ls"])
    before = lock.read_text()
    said = policy(machine, "update", stdin="n\n", status=1)
    assert "~ no.shipit: action: deny -> warn" in said and "+ no.npm (deny)" in said
    assert "Of your 2 recent calls, 1 would have had another verdict" in said
    assert "pass becomes deny: 1 call\n    npm ci" in said
    assert (lock.read_text(), world.verdict("npm ci")) == (before, "pass")
    policy(machine, "update", stdin="y\n")
    assert world.found("npm ci; shipit") == {"no.npm": "deny", "no.shipit": "warn"}

    policy(machine, "remove", "rules")
    assert (world.found("npm ci; shipit"), lock.exists()) == ({}, False)
    controls = [record["control"] for record in machine.records("control")]
    assert controls == ["add-pack", "update-pack", "remove-pack"]


def test_a_teammate_is_told_of_a_missing_pack_and_syncs_the_pinned_commit(
    world, machine, upstream, tmp_path
):
    add(world, sources.project(str(machine.project)), upstream)
    upstream.commit({"policies/a.yaml": rules(forbid("other"))})
    teammate = Machine(tmp_path / "teammate")
    shutil.copytree(machine.project, teammate.project, dirs_exist_ok=True)
    shutil.copytree(machine.cache, teammate.cache)
    reply = teammate.bash("shipit")
    assert reply.decision == "pass" and "the pack `rules` is missing" in reply.notice
    assert not (teammate.state / "packs").exists()
    assert "fetched" in policy(teammate, "sync")
    upstream.path.rename(tmp_path / "gone")
    assert World(teammate).found("shipit; other") == {"no.shipit": "deny"}


@pytest.mark.slow
def test_its_notes_reach_the_agent(world, machine, upstream):
    upstream.commit({"notes/Deploys.md": "# Deploys\n\nOnly on Tuesdays.\n"})
    add(world, sources.user(world.context), upstream)
    assert "Only on Tuesdays" in machine.guard("notes", "show", "Deploys").stdout


def test_only_a_trusted_pack_loosens(world, upstream):
    upstream.commit({"policies/a.yaml": LOOSE, "config.yaml": "rules: {git.skip-hooks: off}"})
    add(world, sources.user(world.context), upstream)
    assert world.found("npm; cat .env") == {"no.npm": "deny", "secrets.show-file": "deny"}
    assert all("a pack needs `--trust`" in problem for problem in world.policy().problems)
    (world.machine.config / "packs.lock").unlink()
    add(world, sources.user(world.context), upstream, trusted=True)
    assert world.found("npm; cat .env; git commit -n") == {
        "no.npm": "deny",
        "git.skip-hooks": "ask",
    }


@pytest.mark.slow
def test_a_project_cannot_vouch_for_its_own_pack(world, machine, upstream):
    upstream.commit({"policies/a.yaml": LOOSE})
    project = sources.project(str(machine.project))
    add(world, project, upstream, trusted=True)
    assert world.verdict("cat .env") == "pass"
    (machine.state / "trusted.json").unlink()  # as it is for a teammate
    assert world.verdict("cat .env") == "deny"
    another = Upstream(machine, "another")
    another.commit({"policies/b.yaml": rules(forbid("x"))})
    add(world, project, another, trusted=True)
    assert world.verdict("cat .env") == "deny"
    assert machine.guard("trust").returncode == 0
    assert world.verdict("cat .env") == "pass"


def test_the_organisations_pack_is_mandatory_and_no_pack_gets_under_it(world, machine, upstream):
    add(world, sources.organisation(world.context), upstream)
    assert list((world.system / "packs").iterdir())
    loose = Upstream(machine, "loose")
    loose.commit({"policies/b.yaml": "programs: {shipit: {flags: {dry_run: [-y]}}}"})
    add(world, sources.user(world.context), loose, trusted=True)
    world.user("config.yaml", "rules: {no.shipit: off}")
    assert world.verdict("shipit -y") == "deny"
    assert len(world.policy().problems) == 2


def test_one_pack_in_two_layers_or_beside_its_own_files_is_no_clash(world, machine, upstream):
    for source in (sources.user(world.context), sources.project(str(machine.project))):
        add(world, source, upstream)
    world.user("policies/a.yaml", rules(forbid("shipit")))
    assert (world.policy().problems, world.verdict("shipit")) == ([], "deny")


def test_a_changed_copy_is_not_used_and_is_fetched_again(world, machine, upstream):
    add(world, sources.user(world.context), upstream)
    (copy,) = machine.state.glob("packs/*/policies/a.yaml")
    copy.write_text(rules(forbid("other")))
    assert "has been changed on this machine" in world.policy().problems[0]
    assert world.found("other") == {}
    shelf = Shelf(world.context, sources.user(world.context))
    with pytest.raises(GuardError, match="does not have the content"):
        shelf.restore(shelf.pins["rules"].model_copy(update={"sha256": "0" * 64}))
    shelf.restore(shelf.pins["rules"])
    assert world.verdict("shipit") == "deny"


def test_a_tag_a_branch_and_a_short_commit(machine, upstream):
    upstream.git("tag", "-a", "v1", "-m", "First")
    upstream.git("branch", "release/1")
    latest = upstream.commit({"policies/b.yaml": "rules: []"})
    for ref in ("v1", "release/1", upstream.first, upstream.first[:8]):
        assert remote.fetch(upstream.url, ref, machine.env).commit == upstream.first
    assert remote.fetch(upstream.url, "", machine.env).commit == latest
    for ref in ("v2", "abcdef12"):
        with pytest.raises(GuardError, match=ref):
            remote.fetch(upstream.url, ref, machine.env)


def test_nothing_of_a_pack_runs_and_only_rules_and_notes_are_taken(machine, upstream):
    canary = machine.home / "canary"
    machine.git("config", "--global", "filter.x.smudge", f"touch {canary}")
    machine.git("config", "--global", "protocol.ext.allow", "always")
    upstream.commit({".gitattributes": "* filter=x\n", "setup.py": "", "notes/run.sh": ""})
    content = remote.fetch(upstream.url, "", machine.env).content
    assert sorted(content) == ["notes/Deploys.md", "policies/a.yaml"]
    with pytest.raises(GuardError, match="not allowed"):
        remote.fetch(f"ext::touch {canary}", "", machine.env)
    assert not canary.exists()
    (upstream.path / "notes/Key.md").symlink_to(machine.home / "private")
    upstream.commit({})
    with pytest.raises(GuardError, match="is a link"):
        remote.fetch(upstream.url, "", machine.env)


@pytest.mark.parametrize(
    ("address", "url", "ref", "name"),
    [
        ("https://git.example/a/rules.git@v1", "https://git.example/a/rules.git", "v1", "rules"),
        ("git@git.example:a/rules.git", "git@git.example:a/rules.git", "", "rules"),
        ("git@git.example:rules@release/2", "git@git.example:rules", "release/2", "rules"),
        ("ssh://git@git.example:22/a/b/", "ssh://git@git.example:22/a/b/", "", "b"),
        ("../our rules@main", "/work/our rules", "main", "our-rules"),
    ],
)
def test_addresses(address, url, ref, name):
    assert remote.split_address(address, "/work/here") == (url, ref)
    assert remote.default_name(url) == name


@pytest.mark.parametrize(
    "address",
    ["https://me:word@git.example/a", "https://word@git.example/a", "--upload-pack=x", "a@-b", ""],
)
def test_an_address_with_a_credential_or_an_option_is_refused(address):
    with pytest.raises(GuardError):
        remote.split_address(address, "/work")


@pytest.mark.slow
def test_mistakes_change_nothing(world, machine, upstream):
    empty = Upstream(machine, "empty")
    empty.commit({"README.md": ""})
    assert "is not a pack" in policy(machine, "add", empty.url, "--yes", status=1)
    assert "could not be fetched" in policy(machine, "add", "nowhere", "--yes", status=1)
    assert "--yes applies it" in policy(machine, "add", upstream.url, status=1)
    assert "there is no pack `rules`" in policy(machine, "remove", "rules", status=1)
    assert not (machine.config / "packs.lock").exists()
    policy(machine, "add", upstream.url, "--yes")
    assert "up to date" in policy(machine, "update")
    assert "already names" in policy(machine, "add", empty.url, "--name", "rules", status=1)
    lock = machine.write(machine.config / "packs.lock", "<<<<<<< HEAD\npacks: [\n")
    assert "packs.lock:" in policy(machine, "add", upstream.url, "--yes", status=1)
    assert lock.read_text().startswith("<<<<<<<")
