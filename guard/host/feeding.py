"""Gives a program bytes as its input, without importing `tempfile`."""

from __future__ import annotations

import os

from guard.host.process import capture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence


def capture_with_input(
    argv: Sequence[str], env: Mapping[str, str], timeout: float, data: bytes
) -> tuple[int, bytes]:
    if not data:
        return capture(argv, env, timeout)
    from guard.host.copying import create_private

    folders = (env.get(name, "") for name in ("TMPDIR", "TEMP"))
    path = os.path.join(
        next(filter(os.path.isdir, folders), "/tmp"), f"guard-{os.urandom(8).hex()}"
    )
    try:
        with create_private(path) as file:
            file.write(data)
        return capture(argv, env, timeout, path)
    finally:
        os.unlink(path)
