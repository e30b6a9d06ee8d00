import json
import os
import re
import subprocess
import sys
import time

import pytest

from guard.core.errors import GuardError
from guard.host import files
from guard.host.context import Context
from guard.log import layout, reader, rotation, writer
from tests.log.records import DAY, record, write_log


def test_a_record_has_a_version_an_id_and_a_time_and_is_private(machine):
    identifier = writer.append(Context.current(), "error", message="TOKEN=plum-Tart77")
    [written] = machine.records()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", written.pop("time"))
    assert written.pop("user") and written.pop("host")
    assert written == {"v": 1, "id": identifier, "kind": "error", "message": "TOKEN=[masked]"}
    assert os.stat(layout.current(Context.current())).st_mode & 0o777 == 0o600


def test_parallel_writers_lose_and_double_nothing_across_rotations():
    script = (
        "import sys; from guard.log import writer; writer.ROTATE_AT = 5000\n"
        "from guard.host.context import Context; context = Context.current()\n"
        "for n in range(40): writer.append(context, 'error', message=f'{sys.argv[1]}.{n}')"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, str(n)]) for n in range(16)]
    assert [process.wait() for process in writers] == [0] * 16
    assert len(layout.archive_numbers(Context.current())) > 3
    messages = sorted(entry["message"] for entry in reader.records(Context.current()))
    assert messages == sorted(f"{who}.{n}" for who in range(16) for n in range(40))


def test_a_held_lock_does_not_cost_the_record(machine):
    with files.Lock(layout.lock(Context.current())):
        identifier = writer.append(Context.current(), "error")
    assert [entry["id"] for entry in machine.records()] == [identifier]


def test_a_torn_line_costs_only_that_line(machine):
    first = writer.append(Context.current(), "error")
    with open(layout.current(Context.current()), "a") as file:
        file.write('{"v":1,"id":"torn","ti')
    second = writer.append(Context.current(), "error")
    skipped = reader.Skipped()
    assert [entry["id"] for entry in reader.records(Context.current(), skipped=skipped)] == [
        first,
        second,
    ]
    assert skipped.lines == 1


def test_a_long_input_is_masked_before_it_is_cut(machine):
    secret = "Zq7Lm2Xw9Rt4Vb8Nc3Hd"
    tail = f"{secret} " + "y" * 3985
    writer.append(
        Context.current(), "decision", input={"command": "x" * 500_000 + f" --password {tail}"}
    )
    command = machine.records()[0]["input"]["command"]
    assert secret[-8:] not in command
    assert "characters left out" in command and command.endswith("yyy") and len(command) < 8100


def test_many_effects_stay_within_one_readable_line(machine):
    effects = [{"kind": "run", "source": f"{n}" + "x" * 5000} for n in range(5000)]
    writer.append(Context.current(), "decision", effects=effects, verdict="deny")
    assert os.path.getsize(layout.current(Context.current())) < 70_000
    assert machine.records()[0]["verdict"] == "deny"


def test_odd_values_still_make_strict_json(machine):
    writer.append(
        Context.current(),
        "error",
        text="\udcff\x1b",
        number=float("nan"),
        path=machine.home,
        ids={1},
    )
    with open(layout.current(Context.current()), encoding="ascii") as file:
        written = json.loads(file.read(), parse_constant=pytest.fail)
    assert (written["text"], written["ids"]) == ("\udcff\x1b", [1])


def test_a_fifo_in_place_of_the_log_is_an_error_for_the_reader(machine):
    machine.state.mkdir(parents=True)
    os.mkfifo(layout.current(Context.current()))
    with pytest.raises(GuardError, match="not a regular file"):
        list(reader.records(Context.current()))
    with pytest.raises(OSError, match="not a regular file"):
        writer.append(Context.current(), "error")


def test_retention_drops_old_records_and_only_those(machine):
    write_log(machine, [record("error", ago=90 * DAY)], "compliance.000001.jsonl")
    os.utime(layout.archive(Context.current(), 1), (0, time.time() - 90 * DAY))
    kept = write_log(machine, [record("error", ago=days * DAY) for days in (40, 29, 0)])[1:]
    rotation.prune(Context.current(), 0)
    rotation.prune(Context.current(), 365)
    assert len(list(reader.records(Context.current()))) == 4
    rotation.prune(Context.current(), 30)
    writer.append(Context.current(), "gate")
    assert list(reader.records(Context.current(), kinds=["error"])) == kept
    assert not os.path.exists(layout.archive(Context.current(), 1))


def test_retention_leaves_a_busy_log_for_later(machine):
    write_log(machine, [record("error", ago=40 * DAY)])
    with files.Lock(layout.lock(Context.current())):
        rotation.prune(Context.current(), 30)
    assert len(machine.records()) == 1
