import fcntl
import socket
import struct

import pytest

from tests.live import packages
from tests.live.agents import AGENTS
from tests.live.model import Model
from tests.machine import OUTER_ENVIRONMENT

CHOSEN = OUTER_ENVIRONMENT.get("GUARD_LIVE_AGENTS", "").split() or list(AGENTS)
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
# The commands are harmless, so a guard that fails does no damage.
RULES = """
version: 1
rules:
  - id: live.refuse
    action: deny
    when: {effect: run, program: cksum}
    message: REASON-FOR-REFUSING
    match: [cksum README.md]
    not_match: [ls]
  - id: live.ask
    action: ask
    when: {effect: run, program: md5sum}
    message: REASON-FOR-ASKING
    match: [md5sum README.md]
    not_match: [ls]
  - id: live.warn
    action: warn
    when: {effect: run, program: sha1sum}
    message: REASON-FOR-WARNING
    match: [sha1sum README.md]
    not_match: [ls]
  - id: live.hide
    action: deny
    when: {effect: read, path: "**/private.txt"}
    message: REASON-FOR-HIDING
    match: [cat private.txt]
    not_match: [ls]
"""


def pytest_generate_tests(metafunc):
    """A test runs under the agents that its `live` mark names, or else under all."""
    metafunc.parametrize("name", metafunc.definition.get_closest_marker("live").args or AGENTS)


def pytest_collection_modifyitems(items):
    items[:] = [
        item
        for item in items
        if not item.get_closest_marker("live") or item.callspec.params["name"] in CHOSEN
    ]


@pytest.fixture(scope="session")
def loopback_only():
    with open("/proc/net/route") as routes:
        if routes.readlines()[1:] or OUTER_ENVIRONMENT.get("GUARD_LIVE_ISOLATED") != "1":
            pytest.fail("Real agents run only without a network. Use .ci/live.", pytrace=False)
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


@pytest.fixture
def agent(name, machine, warm, loopback_only):
    assert packages.is_installed(name), f"{name} is not installed. Use .ci/live."
    machine.commit({"README.md": "A project.\n", "private.txt": "PRIVATE-VALUE\n"})
    machine.write(".env", "TOKEN=PRIVATE-VALUE\n")
    machine.write(machine.config / "policies/live.yaml", RULES)
    with Model() as model:
        yield AGENTS[name](machine, model)
        model.shutdown()
