"""Headless Firefox, driven over its Marionette protocol on a loopback port."""

import json
import os
import shutil
import socket
import subprocess
import time

# Port 0 has Firefox choose a free one, and write it into the profile.
_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}


class Firefox:
    def __init__(self, folder):
        program = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
        assert program, "these tests need Firefox on the PATH"
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
        (folder / "user.js").write_text("".join(lines))
        self._process = subprocess.Popen(
            [program, "--headless", "--marionette", "--profile", folder],
            env={"HOME": str(folder), "PATH": os.environ["PATH"]},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port = folder / "MarionetteActivePort"
        for _ in range(1200):
            if (port.exists() and port.read_text()) or self._process.poll() is not None:
                break
            time.sleep(0.1)
        self._socket = socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=120)
        self._stream = self._socket.makefile("rb")
        self._receive()
        self.send("NewSession")

    def close(self):
        self._stream.close()
        self._socket.close()
        self._process.terminate()
        self._process.wait()

    def _receive(self):
        length = b""
        while (character := self._stream.read(1)) != b":":
            assert character, "Firefox has exited"
            length += character
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def open(self, path):
        self.send("Navigate", url=path.as_uri())

    def back(self):
        self.send("Back")

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])["value"]
