import os
import pty
import select
import signal
import subprocess
import termios
import time

import pytest

from tests.live import packages


class Terminal:
    """The agent in a pseudo-terminal, as a person would run it."""

    def __init__(self, agent, *arguments):
        self.screen = b""
        self._keys, device = pty.openpty()
        termios.tcsetwinsize(device, (50, 200))
        self._process = subprocess.Popen(
            [packages.program(agent.name), *arguments],
            stdin=device,
            stdout=device,
            stderr=device,
            cwd=agent.machine.project,
            env=agent.environment() | {"TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(device)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._keys)
        print(self.screen[-3000:])

    def wait_until(self, condition):
        deadline = time.monotonic() + 240
        while not condition():
            assert time.monotonic() < deadline
            if select.select([self._keys], [], [], 0.1)[0]:
                self.screen += os.read(self._keys, 65536)

    def wait_for(self, text):
        self.wait_until(lambda: text.encode() in self.screen)

    def press_enter_until(self, condition):
        """A dialog ignores keys for its first moments."""
        for _ in range(30):
            os.write(self._keys, b"\r")
            later = time.monotonic() + 1
            self.wait_until(lambda later=later: condition() or time.monotonic() > later)
            if condition():
                return
        pytest.fail("the dialog did not take the answer")
