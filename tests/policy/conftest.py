import pytest

from tests.policy.world import World


@pytest.fixture
def world(warm):
    (warm.project / ".git").mkdir()
    return World(warm)
