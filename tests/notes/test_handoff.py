"""What the agent last concluded and left open, as the next session hears of it."""

import pytest

from guard.notes.conclusion import read
from tests.notes.agent import Agent, primed_agent

CLOSING = """\
The outage came from a stale lock, not from the network. I released it with token=abcdef123456.

```sh
terraform force-unlock 42
```

**Next steps:**
1. Rotate the deploy key
2. Add an alert

Staging is green again.
"""


@pytest.mark.parametrize(
    ("message", "concluded", "still_open"),
    [
        ("Fixed it. Two tests still fail.", "Fixed it.", ["Two tests still fail."]),
        ("Done. I haven\u2019t run it on ARM.", "Done.", ["I haven't run it on ARM."]),
        ("It works. Should I push it?", "It works.", ["Should I push it?"]),
        ("## To do\n- [x] parser\n- [ ] docs", "[x] parser.", ["docs"]),
        ("## Summary\n- Added a.py\n## Remaining\nNone.", "Added a.py.", []),
        ("The old API still works. Anything else?", "The old API still works.", []),
        ("I changed the `open` call:\n- it retries", "it retries.", []),
        ("原因是缓存过期。要我提交吗\uff1f", "原因是缓存过期。", ["要我提交吗\uff1f"]),
        ("```\nnever closed", "", []),
    ],
)
def test_reading_a_closing_message(message, concluded, still_open):
    assert read(message) == (concluded, still_open)


def next_session(machine):
    return Agent(machine, session="next").start().said


def test_the_next_session_hears_it_without_its_secrets(warm):
    agent = primed_agent(warm)
    agent.prompt("find the cause of the outage")
    agent.send("turn_end", last_message=CLOSING)
    agent.prompt("thanks")
    agent.send("turn_end", last_message="You're welcome!")
    agent.send("turn_end", last_message="")
    said = next_session(warm)
    assert "- It concluded: The outage came from a stale lock" in said
    assert "green again.\n- Still open: Rotate the deploy key\n- Still open: Add an alert" in said
    assert "force-unlock" not in said
    assert not any(b"abcdef123456" in file.read_bytes() for file in warm.state.glob("state.db*"))


def test_a_turn_that_was_cut_short_does_not_inherit_the_conclusion(warm):
    agent = primed_agent(warm)
    agent.prompt("find the cause of the outage")
    agent.send("turn_end", last_message=CLOSING)
    agent.prompt("translate the brochure into German")
    assert "German\n- Before that, it concluded: The outage" in next_session(warm)


def test_a_long_message_keeps_both_of_its_ends(warm):
    message = "The cache was at fault. " + "Here is a detail. " * 5000 + "\n\nTODO: purge the CDN"
    primed_agent(warm).send("turn_end", last_message=message)
    said = next_session(warm)
    assert "The cache was at fault" in said and "Still open: TODO: purge the CDN" in said
    assert len(said) < 1500
