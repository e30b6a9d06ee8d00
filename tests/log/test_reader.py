import json
import time

import pytest

from guard.host.context import Context
from guard.log import layout, reader, writer
from guard.log.follow import Follower
from tests.log.records import decision, record, write_log


def test_both_directions_agree_across_files_blocks_and_long_lines(machine):
    records = [record("error", message="x" * size) for size in (1, 600_000, *range(900, 1500))]
    write_log(machine, records[:400], "compliance.000009.jsonl")
    write_log(machine, records[400:500], "compliance.000010.jsonl")
    write_log(machine, records[500:])
    assert list(reader.records(Context.current())) == records
    assert list(reader.records(Context.current(), newest_first=True)) == records[::-1]


@pytest.mark.parametrize("newest_first", [False, True])
def test_since_survives_a_clock_that_was_set_back(machine, newest_first):
    write_log(machine, [record("error", ago=ago, n=ago) for ago in (900, 30, 800, 10)])
    found = reader.records(Context.current(), time.time() - 60, newest_first=newest_first)
    assert sorted(entry["n"] for entry in found) == [10, 30]


@pytest.mark.parametrize(
    "line",
    [
        b"\xff\xfe garbage",
        b"[1, 2]",
        b"null",
        b"[" * 100_000,
        *(
            json.dumps(record("decision") | wrong).encode()
            for wrong in ({"v": 2}, {"time": 5}, {"id": 1}, {"rules": [[]]}, {"agent": {}})
        ),
    ],
    ids=range(9),
)
def test_what_is_not_a_record_is_counted_and_skipped(machine, line):
    machine.write(layout.current(Context.current()), line + b"\n")
    good = write_log(machine, [decision()])
    skipped = reader.Skipped()
    assert (list(reader.records(Context.current(), skipped=skipped)), skipped.lines) == (good, 1)


def test_a_brief_parse_keeps_all_but_the_bulk(machine):
    writer.append(
        Context.current(),
        "decision",
        input={"input": 1},
        effects=[],
        verdict="ask",
        rules=["a"],
        opt_in="X",
    )
    [line] = reader.lines(Context.current())
    whole = reader.parse(line)
    assert reader.parse_briefly(line) == {k: v for k, v in whole.items() if k not in layout.BULK}


def test_a_rotation_while_reading_repeats_nothing(machine):
    written = write_log(machine, [record("error"), record("gate")])
    records = reader.records(Context.current(), newest_first=True)
    latest = next(records)
    layout.rotate(Context.current())
    assert [*records, latest] == written


def test_following_crosses_a_rotation_and_waits_for_whole_lines(machine):
    writer.append(Context.current(), "error", n=0)
    follower = Follower(Context.current())
    writer.append(Context.current(), "error", n=1)
    layout.rotate(Context.current())
    writer.append(Context.current(), "error", n=2)
    line = json.dumps(record("error", n=3)) + "\n"
    with open(layout.current(Context.current()), "a") as file:
        print(line[:20], end="", file=file, flush=True)
        assert [entry["n"] for entry in follower.poll()] == [1, 2]
        print(line[20:], end="", file=file, flush=True)
        assert [entry["n"] for entry in follower.poll()] == [3]
