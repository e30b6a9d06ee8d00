import pytest

from tests.timeline.agent import Agent


@pytest.fixture
def agent(dirty):
    """An agent whose turn has begun, in a repository with the person's unsaved work."""
    agent = Agent(dirty)
    agent.prompt()
    return agent
