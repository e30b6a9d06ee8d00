"""Finding secret files on a real disk, and noticing when they change."""

import time

import pytest

from guard.host.context import Context
from guard.policy.loading import load_policy
from guard.secrets.inventory import Inventory
from tests.secrets.made_up import key


@pytest.fixture
def inventory(warm):
    """The inventory of an event some seconds from now, when the files count as settled."""
    start = time.time()

    def at(seconds=10):
        context = Context(warm.env, str(warm.project), now=start + seconds)
        return Inventory(context, load_policy(context, context.cwd), write=True)

    return at


def values(inventory):
    return {value for _, value, _ in inventory.secrets()}


def test_a_changed_added_or_removed_file_is_noticed_at_the_next_event(warm, inventory):
    path = warm.write("a/b/.env", f"PORT=1\nAPI_KEY={key()}\n")
    assert values(inventory()) == values(inventory()) == {key()}
    path.write_text(f"API_KEY={key(33)}\n")
    warm.write("a/c/secrets.json", f'{{"token": "{key(20)}\\u0021"}}')
    assert values(inventory()) == values(inventory()) == {key(33), key(20) + "!"}
    path.unlink()
    assert values(inventory()) == {key(20) + "!"}


def test_the_cache_has_no_value_and_spares_the_parsing(warm, inventory, monkeypatch):
    warm.write(".env", f"API_KEY={key()}\n")
    inventory().secrets()
    (cached,) = warm.cache.glob("secrets-*")
    assert b"API_KEY" in cached.read_bytes() and key()[:8].encode() not in cached.read_bytes()
    monkeypatch.delattr("guard.secrets.entries.secrets_of")
    monkeypatch.delattr("guard.secrets.folders.Lister")
    assert inventory().secrets() == [("API_KEY", key(), ".env")]


def test_far_folders_are_surveyed_at_first_on_request_and_after_a_while(warm, inventory):
    for number in range(120):
        (warm.project / f"src/{number:03}").mkdir(parents=True)
    warm.write("src/119/.env", f"API_KEY={key(20)}\n")
    assert values(inventory()) == {key(20)}
    warm.write("src/118/.env", f"API_KEY={key(21)}\n")
    assert values(inventory(60)) == {key(20), key(21)}
    warm.write("src/117/.env", f"API_KEY={key(22)}\n")
    asked = inventory(61)
    asked.survey()
    assert key(22) in values(asked)


def test_dependencies_and_the_rest_of_the_home_folder_are_not_searched(warm, inventory):
    for path in ("node_modules/a/.env", "tools/env/lib/.env", warm.home / "other/.env"):
        warm.write(path, f"API_KEY={key()}\n")
    warm.write("tools/env/pyvenv.cfg")
    assert values(inventory()) == set()
    (warm.project / ".env").symlink_to(warm.home / "other/.env")
    assert values(inventory()) == {key()}


def test_a_default_password_from_the_template_is_no_secret_but_a_pasted_key_is(warm, inventory):
    for name in (".env", ".env.example"):
        warm.write(name, f"DB_PASSWORD=shop_2024x\nAPI_KEY={key()}\n")
    assert values(inventory()) == {key()}


def test_a_folder_that_the_person_names_is_secret_as_a_whole(warm, inventory):
    warm.write(warm.config / "config.yaml", "lists: {secret_files: [vault/, ~/keys]}\n")
    warm.write("ops/vault/db", key(20))
    warm.write(warm.home / "keys/mail", key(21))
    assert values(inventory()) == {key(20), key(21)}
    assert inventory().secret_files(str(warm.project)) == [str(warm.project / "ops/vault/db")]
