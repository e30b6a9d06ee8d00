"""The entry point of the detached processes that `host.background` starts."""

from __future__ import annotations

import json
import sys

from guard.core.errors import describe
from guard.host import background, loading
from guard.host.context import Context
from guard.log import writer


def main() -> None:
    name, cwd, system_dir, args, kwargs = json.load(sys.stdin)
    context = Context(Context.current().env, cwd, system_dir=system_dir)
    background.yield_to_others()
    try:
        loading.function(name)(context, *args, **kwargs)
    except Exception as error:
        stage = f"background.{name.rpartition('.')[2]}"
        writer.append(context, "error", stage=stage, message=describe(error))
