"""Tells whether a WHERE clause leaves out so few rows that it is no filter at all."""

from __future__ import annotations

from guard.analysis.languages.sql_tokens import NAME, STRING, split
from guard.core import holes

_DEEPEST = 8
_KEYS = ("id", "pk", "uuid", "rowid", "oid", "ctid", "_id")
# Few rows have a value in such a column, so asking for one picks rows.
_MARKS = (
    *("delet", "archiv", "expir", "revok", "cancel", "discard", "remov", "purg", "disabl", "ban"),
    *("error", "fail", "lock", "token", "reset", "processed", "complet", "finish", "sent", "test"),
)
_ALWAYS_PAST = ("created", "inserted", "updated", "modified", "date_joined")
_NOW = ("now", "current_timestamp", "current_date", "getdate", "sysdate", "localtimestamp")
_NOT_EQUAL = ("<>", "!=")
_HUGE = 999_999
_FAR_YEAR = 2090


def is_wide(condition: list[str], table: str = "", depth: int = 0) -> bool:
    """Whether a condition, such as `1=1` or `email IS NOT NULL`, holds for nearly every row."""
    if depth > _DEEPEST:
        return False
    condition = _simplified(condition)
    for separator, combine in (("or", any), ("and", all)):
        if len(parts := split(condition, separator)) > 1:
            return _is_either_way(parts, separator) or combine(
                is_wide(part, table, depth + 1) for part in parts
            )
    match condition:
        case ["(", *inner, ")"]:
            return is_wide(inner, table, depth + 1)
        case ["true"] | ["not", "false" | "0"] | ["exists", "(", "select", _, ")"]:
            return True
        case ["not", "(", column, "is", "null", ")"] | ["not", column, "is", "null"]:
            return _is_wide_test(column, ["is", "not", "null"])
        case ["length" | "len" | "char_length", "(", column, ")", ">" | ">=", "0"]:
            return _is_wide_test(column, ["is", "not", "null"])
        case [number]:
            return number.isdecimal() and bool(number.strip("0"))
        case [column, "in", "(", "select", selected, "from", source, ")"]:
            return column == selected and source == table.lower().rpartition(".")[2]
        case [column, *test] if not holes.has_hole(column):
            return _is_wide_test(column, test)
    return False


def _simplified(condition: list[str]) -> list[str]:
    """With each column's name as one plain token, and `BETWEEN` as two comparisons."""
    tokens: list[str] = []
    for token in condition:
        if tokens[-2:] == [":", ":"]:  # a cast
            del tokens[-2:]
            continue
        if tokens[-1:] == ["."] and not token.isdecimal():
            tokens[-2:] = ["".join(tokens[-2:]) + token.removeprefix(NAME).lower()]
            continue
        if token == "and" and tokens[-2:-1] == ["between"] and tokens[:-2]:
            tokens[-2:] = [">=", tokens[-1], "and", tokens[-3], "<="]
            continue
        tokens.append(token[1:].lower() if token.startswith(NAME) else token)
    return tokens


def _is_either_way(parts: list[list[str]], separator: str) -> bool:
    """`a IS NULL OR a IS NOT NULL`."""
    nulls = (part[0] for part in parts if part[1:] == ["is", "null"])
    return separator == "or" and any([name, "is", "not", "null"] in parts for name in nulls)


def _is_wide_test(column: str, test: list[str]) -> bool:
    name = column.rpartition(".")[2]
    is_key, is_mark = name in _KEYS, any(mark in name for mark in _MARKS)
    match test:
        case ["=" | ">=" | "<=", other] if other == column:
            return True
        case ["<" | ">" | "<>" | "!=" as sign, number] if (column + number).isdecimal():
            first, second = int(column[:18]), int(number[:18])
            return {"<": first < second, ">": first > second}.get(sign, first != second)
        case (
            ["is", "not", "null"]
            | ["notnull"]
            | ["is", "distinct", "from", "null"]
            | ["<>" | "!=" | ">" | ">=", "'"]
        ):
            return not is_mark
        case ["like" | "ilike", pattern]:
            return "%" in pattern and not pattern.removeprefix(STRING).strip("%_@.")
        case ["~" | "regexp" | "rlike", "'" | "'.*" | "'." | "'.+" | "'^"]:
            return True
        case [">" | ">=" | "<>" | "!=", "-", _] | [">" | ">=", "0" | "1"]:
            return is_key or column.endswith("_id") or test == [">=", "0"]
        case ["<" | "<=", number] if number.isdecimal():
            return is_key and int(number[:18]) >= _HUGE
        case [">" | ">=", date] if date[1:5].isdecimal() and date[5:6] == "-":
            return int(date[1:5]) <= 2000 and not is_mark
        case ["<" | "<=", date] if date[1:5].isdecimal() and date[5:6] == "-":
            return int(date[1:5]) >= _FAR_YEAR and not is_mark
        case ["<" | "<=", now] | ["<" | "<=", now, "(", ")"] if now in _NOW:
            return name.startswith(_ALWAYS_PAST)
        case ["not", "in", "(", first, *_] if first != "select":
            return is_key
    return is_key and len(test) == 2 and test[0] in _NOT_EQUAL and "." not in test[1]
