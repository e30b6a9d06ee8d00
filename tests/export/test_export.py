"""The export, against a receiver on loopback that each test starts."""

import gzip
import json
import os
import time

import pytest
from google.protobuf import json_format

from guard.core.errors import GuardError
from guard.export import sending
from guard.host import clock, identity
from guard.log import layout, origin, rotation, writer
from tests.export.receiver import PROTOBUF, accept, log_records, refuse, reject
from tests.policy.world import World

PASSWORD = "tr0ub" + "4dor-and-3"


@pytest.fixture
def world(warm, receiver, monkeypatch):
    """The SDK gives up at once, where it would retry for ten seconds."""
    world = World(warm)
    world.user("config.yaml", f"log: {{export: {{endpoint: '{receiver.url}'}}}}")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "0.7")
    return world


def append(world, count, seconds=None, **fields):
    """Records as the first release wrote them. Returns their ids."""
    stamp = clock.stamp(seconds or time.time())
    common = {"kind": "decision", "verdict": "deny", "rules": ["a.b"], "input": {"command": "ls"}}
    ids = [os.urandom(6).hex() for _ in range(count)]
    world.machine.state.mkdir(parents=True, exist_ok=True)
    with open(layout.current(world.context), "a") as log:
        log.writelines(
            json.dumps({"v": 1, "id": i, "time": stamp} | common | fields) + "\n" for i in ids
        )
    return ids


def attributes(message):
    return {pair.key: pair.value.string_value for pair in message.attributes}


def test_a_refusal_arrives_once_and_masked_by_the_standard_variables(warm, receiver):
    warm.git("init")
    warm.git("remote", "add", "origin", f"https://me:{PASSWORD}@git.example/a/b.git")
    assert warm.bash(f"mysql -p{PASSWORD}; cat .env").decision == "deny"
    variables = {
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"{receiver.url}/base/",
        "OTEL_EXPORTER_OTLP_HEADERS": "x-team=blue",
        "OTEL_EXPORTER_OTLP_COMPRESSION": "gzip",
        "OTEL_RESOURCE_ATTRIBUTES": "team=payments",
    }
    assert "Sent 1 record" in warm.guard("log", "export", env=variables).stdout
    assert "nothing new" in warm.guard("log", "export", env=variables).stdout
    (request,), (headers,) = receiver.requests, receiver.headers
    assert receiver.paths == ["/base/v1/logs"]
    assert (headers["x-team"], headers["Content-Encoding"]) == ("blue", "gzip")
    resource = attributes(request.resource_logs[0].resource)
    assert (resource["service.name"], resource["team"]) == ("guard", "payments")
    (sent,), (logged,) = log_records(request), warm.records()
    assert receiver.records() == [logged]
    assert (sent.event_name, sent.severity_text) == ("guard.decision", "WARN")
    context = World(warm).context
    assert attributes(sent).items() >= {
        ("log.record.uid", logged["id"]),
        ("user.name", identity.user(context)),
        ("host.name", identity.host(context)),
        ("vcs.repository.url.full", "https://git.example/a/b.git"),
    }
    assert PASSWORD.encode() not in request.SerializeToString()


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://word@git.example/a.git", "https://git.example/a.git"),
        ("https://me:a/b?c@d@git.example/a.git?key=word", "https://git.example/a.git"),
        ("git@git.example:a/b.git", "git.example:a/b.git"),
        ("/srv/a@b.git", "/srv/a@b.git"),
    ],
)
def test_a_remote_loses_its_credentials(url, shown):
    assert origin.without_credentials(url) == shown


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": ""}, "no collector is configured"),
        ({"OTEL_SDK_DISABLED": "true"}, "OTEL_SDK_DISABLED"),
        ({"OTEL_LOGS_EXPORTER": "none"}, "OTEL_LOGS_EXPORTER"),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, "gRPC"),
    ],
)
def test_nothing_is_sent_unless_configured(warm, receiver, monkeypatch, variables, said):
    monkeypatch.setattr(sending, "_connect", lambda *_: pytest.fail("it tried to connect"))
    warm.env |= {"OTEL_EXPORTER_OTLP_ENDPOINT": receiver.url} | variables
    with pytest.raises(GuardError, match=said):
        sending.export(World(warm).context)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (refuse(401), "401"),
        (refuse(400), "400"),
        (refuse(503, {"Retry-After": "60"}), "503"),
        (refuse(302, {"Location": "/login"}), "302"),
        (refuse(200, {"Content-Type": "text/html"}, b"<p>Sign in"), "not in OTLP"),
    ],
)
def test_a_refusal_loses_nothing(world, receiver, answer, said):
    ids, receiver.answer = append(world, 3), answer
    with pytest.raises(GuardError, match=said):
        sending.export(world.context)
    assert said in sending.last_failure(world.context, world.policy())
    receiver.answer = accept
    sending.export(world.context)
    assert (receiver.ids(), sending.last_failure(world.context, world.policy())) == (ids, "")


def test_a_partial_success_is_told_and_not_sent_again(world, receiver):
    ids, receiver.answer = append(world, 5), reject(2, "too old")
    result = sending.export(world.context)
    assert (result.sent, result.rejected) == (3, 2)
    receiver.answer = accept
    sending.export(world.context)
    *decisions, error = receiver.records()
    assert [record["id"] for record in decisions] == ids
    assert "rejected 2 records for good: too old" in error["message"]


def test_what_is_too_large_goes_in_smaller_requests(world, receiver):
    ids = append(world, 20) + append(world, 1, input={"command": "ls " * 2000}) + append(world, 20)
    receiver.answer = lambda request: (413 if request.ByteSize() > 4000 else 200, PROTOBUF, b"")
    sending.export(world.context)
    assert receiver.ids() == ids
    assert [r["id"] for r in receiver.records() if r.get("shortened")] == [ids[20]]


def test_a_lost_answer_makes_a_repeat_with_the_same_id(world, receiver):
    ids, receiver.answer = append(world, 2), lambda _: None
    with pytest.raises(GuardError, match="cannot be reached"):
        sending.export(world.context)
    receiver.answer = accept
    sending.export(world.context)
    assert len(receiver.ids()) > 2 and set(receiver.ids()) == set(ids)


def test_rotation_retention_and_a_torn_line(world, receiver):
    context, now = world.context, time.time()
    ids = append(world, 3, now - 50 * 86400) + append(world, 3)
    sending.export(context)
    ids += append(world, 2)
    rotation.prune(context, 30)  # rotates, and cuts the start off the cursor's file
    ids += append(world, 2)
    layout.rotate(context)
    world.machine.write(layout.current(context), '{"v":1,"id":"torn')
    sending.export(context)
    ids.append(writer.append(context, "control", control="resume"))
    assert sending.export(context).skipped.lines == 1
    assert receiver.ids() == ids


def test_retention_waits_for_the_export(world, receiver, monkeypatch):
    monkeypatch.setattr("guard.host.background.start", lambda *_: None)
    ids = append(world, 2, time.time() - 400 * 86400)
    world.event("session_start")
    sending.export(world.context)
    assert receiver.ids() == ids


def test_the_organisation_can_leave_commands_out(world, receiver):
    world.organisation("config.yaml", "log: {export: {commands: false}}")
    world.call("cat project-nightjar/.env")
    writer.append(world.context, "evidence", rule="a.b", call="make nightjar")
    sending.export(world.context)
    assert b"nightjar" not in receiver.requests[0].SerializeToString()
    decision, _ = receiver.records()
    assert decision["findings"] == [
        {"rule": "secrets.show-file", "action": "deny", "layer": "built-in"}
    ]


def test_no_variable_or_lower_layer_redirects_the_organisations_export(
    world, receiver, monkeypatch
):
    world.organisation("config.yaml", f"log: {{export: {{endpoint: '{receiver.url}/org'}}}}")
    variables = {
        "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT": f"{receiver.url}/mine",
        "OTEL_SDK_DISABLED": "true",
    }
    world.machine.env |= variables
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    ids = append(world, 1)
    sending.export(world.context)
    assert (receiver.paths, receiver.ids()) == (["/org/v1/logs"], ids)


def test_an_old_record_is_masked_again(world, receiver):
    append(world, 1, input={"command": f"mysql -p{PASSWORD}"}, agent="caf\udce9")
    sending.export(world.context)
    assert receiver.records()[0]["input"] == {"command": "mysql -p[masked]"}


def test_a_hook_only_starts_the_export_and_only_when_there_is_something_new(world, monkeypatch):
    started = []
    monkeypatch.setattr(
        "guard.host.background.start", lambda _, job, *a, **k: started.append(job.__module__)
    )
    world.call("cat .env")
    assert "guard.export.stage" not in started
    for _ in range(2):
        world.event("turn_end")
        os.utime(layout.current(world.context), (1, 0))
    assert started.count("guard.export.stage") == 1


@pytest.mark.slow
def test_in_the_background_and_from_the_timer(world, machine, receiver):
    ids = append(world, 2)
    assert machine.guard("checkpoint").returncode == 0
    assert receiver.ids() == ids
    ids += append(world, 2)
    machine.claude("SessionStart", source="startup")
    for _ in range(600):
        if receiver.ids() == ids:
            break
        time.sleep(0.1)
    assert receiver.ids() == ids


@pytest.mark.slow
def test_a_hundred_thousand_records_across_two_outages(world, receiver, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "30")
    ids = []
    for _ in range(4):
        ids += append(world, 20_000)
        layout.rotate(world.context)
    overloaded = refuse(503, {"Retry-After": "60"})
    receiver.answer = lambda request: (accept if len(receiver.requests) < 60 else overloaded)(
        request
    )
    with pytest.raises(GuardError, match=r"after 30,720 records.*503"):
        sending.export(world.context)

    receiver.answer = accept
    sending.export(world.context)
    receiver.stop()
    ids += append(world, 10_000)
    with monkeypatch.context() as impatient, pytest.raises(GuardError, match="cannot be reached"):
        impatient.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "0.5")
        sending.export(world.context)
    layout.rotate(world.context)
    ids += append(world, 10_000)

    receiver.start()
    sending.export(world.context)
    assert len(ids) == 100_000 and receiver.ids() == ids


@pytest.mark.slow
def test_a_report_of_several_peoples_logs(world, machine, receiver):
    append(world, 3, user="ana", host="a1", agent="claude")
    sending.export(world.context)
    collected = json_format.MessageToJson(receiver.requests[0], indent=None)
    machine.write("logs/collector.json.gz", gzip.compress(f"{collected}\n{collected}\n".encode()))
    os.unlink(layout.current(world.context))
    append(world, 2, agent="codex")
    machine.write("logs/ben.jsonl", (machine.state / "compliance.jsonl").read_text() + "torn\n")
    done = machine.guard("report", "logs", "--html", "team.html")
    assert "guard stopped 5 calls" in done.stdout and "Skipped 1 line" in done.stderr
    rows = [line.split()[:2] for line in done.stdout.splitlines()]
    assert ["ana@a1", "3"] in rows and ["ben", "2"] in rows
    assert "ana@a1" in (machine.project / "team.html").read_text()
    wrong = machine.guard("report", "team.html")
    assert wrong.returncode == 1 and "holds no records" in wrong.stderr
