"""`loads` and `dumps` for the hook's path.

The `json` package imports `re`, which costs half as much as starting Python. This calls the C
code that `json` itself uses, and leaves anything unusual, errors included, to the package.
"""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Options:
    strict = False  # control characters in strings are let through
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


def loads(text: str) -> Any:
    try:
        value, end = _json.make_scanner(_Options())(text, 0)  # type: ignore[arg-type]
        if not text[end:].strip():
            return value
    except Exception:
        pass
    import json

    return json.loads(text, strict=False)


def dumps(value: Any, *, sort_keys: bool = False) -> str:
    try:
        style = (_json.encode_basestring_ascii, None, ": ", ", ", sort_keys, False, True)
        return "".join(_json.make_encoder({}, None, *style)(value, 0))  # type: ignore[arg-type]
    except Exception:
        import json

        return json.dumps(value, sort_keys=sort_keys)
