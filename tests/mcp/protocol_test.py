"""`crumple mcp` on the wire, with what the official client would never send."""

import json
import os
import subprocess
from pathlib import Path

import pytest

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602


def request(method, params=None, **more):
    return {"jsonrpc": "2.0", "id": 1, "method": method} | ({} if params is None else {"params": params}) | more


def initialize(version="2025-11-25"):
    client = {"name": "test", "version": "1"}
    return request("initialize", {"protocolVersion": version, "capabilities": {}, "clientInfo": client})


def call(tool, **arguments):
    return request("tools/call", {"name": tool, "arguments": arguments})


def notification(method, **params):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def serve(*messages, arguments=(), folder=None):
    lines = b"\n".join(each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages)
    command = [os.environ["CRUMPLE_PROGRAM"], "mcp", *arguments]
    return subprocess.run(command, input=lines, capture_output=True, cwd=folder, check=False)


def replies(*messages, **options):
    finished = serve(*messages, **options)
    assert finished.returncode == 0, finished.stderr
    return [json.loads(line) for line in finished.stdout.decode().splitlines()]


@pytest.mark.parametrize(
    ("asked", "agreed", "tool_keys"),
    [
        ("2024-11-05", "2024-11-05", set()),
        ("2025-03-26", "2025-03-26", {"annotations"}),
        ("2025-06-18", "2025-06-18", {"annotations"}),
        ("2025-11-25", "2025-11-25", {"annotations"}),
        ("1999-01-01", "2025-11-25", {"annotations"}),
        ("2999-01-01", "2025-11-25", {"annotations"}),
    ],
)
def test_it_agrees_on_a_revision_and_keeps_to_it(asked, agreed, tool_keys):
    hello, listed, stepped = replies(initialize(asked), request("tools/list"), call("space3d_step"))
    assert hello["result"]["protocolVersion"] == agreed
    assert hello["result"]["capabilities"] == {"tools": {}}
    assert set(listed["result"]["tools"][0]) == {"name", "description", "inputSchema"} | tool_keys
    assert ("structuredContent" in stepped["result"]) == (agreed >= "2025-06-18")


def test_only_ping_comes_before_initialize_and_a_probe_for_a_later_revision_falls_back():
    ping, early, probe, hello = replies(request("ping"), call("space3d_step"), request("server/discover"), initialize())
    assert ping == {"jsonrpc": "2.0", "id": 1, "result": {}}
    assert early["error"]["code"] == INVALID_REQUEST
    assert probe["error"]["code"] == METHOD_NOT_FOUND
    assert hello["result"]["serverInfo"]["name"] == "crumple"


@pytest.mark.parametrize(
    ("message", "code", "identifier"),
    [
        (b'{"jsonrpc": "2.0", "id": 1, "method": "pi', PARSE_ERROR, None),
        (b"hello", PARSE_ERROR, None),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "\xff\x00"}', PARSE_ERROR, None),
        pytest.param(b"[" * 100_000, PARSE_ERROR, None, id="deep"),
        pytest.param(b" " * (64 * 2**20) + b"{}", INVALID_REQUEST, None, id="long"),
        (7, INVALID_REQUEST, None),
        ({}, INVALID_REQUEST, None),
        ([request("ping")], INVALID_REQUEST, None),
        (request("ping", id=None), INVALID_REQUEST, None),
        (request("ping", id={}), INVALID_REQUEST, None),
        (request("ping", jsonrpc="1.0"), INVALID_REQUEST, 1),
        (request(5), INVALID_REQUEST, 1),
        (request("Ping", id="é"), METHOD_NOT_FOUND, "é"),
        (request("initialize", {}, id=2**63), INVALID_PARAMS, 2**63),
        (request("tools/list", {"cursor": "2"}, id=0), INVALID_PARAMS, 0),
        (request("tools/call"), INVALID_PARAMS, 1),
        (request("tools/call", []), INVALID_PARAMS, 1),
        (request("tools/call", {"name": "space3d_step", "arguments": [1]}), INVALID_PARAMS, 1),
        (call("space3d.step"), INVALID_PARAMS, 1),
    ],
)
def test_a_wrong_message_gets_one_error_and_the_session_goes_on(message, code, identifier):
    _, error, stepped = replies(initialize(), message, call("space3d_step"))
    assert (error["jsonrpc"], error["id"], error["error"]["code"]) == ("2.0", identifier, code)
    assert error["error"]["message"]
    assert stepped["result"]["structuredContent"] == {"frame": 1}


def test_a_call_past_a_limit_is_refused_under_its_own_id_and_is_not_kept():
    field = {"columns": 2050, "heights": [0] * 2050**2}
    spawn = call("space3d_spawn", components={"Body": {"kind": "Fixed", "shape": {"HeightField": field}}})
    spawn["id"] = spawn.pop("id") + 6  # Some clients send it last.
    deep = json.dumps(request("ping", {"a": "?"}, id=8)).replace('"?"', "[" * 200 + "]" * 200).encode()
    command = [os.environ["CRUMPLE_PROGRAM"], "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def ask(message):
            server.stdin.write((message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())

        ask(initialize("2025-03-26"))
        refused, (pinged,) = ask(spawn), ask(b"[" + deep + b"]")
        peak_kb = int(Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0])
    error = json.loads(refused["result"]["content"][0]["text"])
    assert (refused["id"], refused["result"]["isError"]) == (7, True)
    assert (error["code"], error["path"]) == ("E_CAPACITY", "components.Body.shape.HeightField.heights")
    assert (pinged["id"], pinged["error"]["code"]) == (8, INVALID_PARAMS)
    assert peak_kb < 400_000  # The heights alone would take that.


def test_notifications_responses_and_blank_lines_get_no_answer():
    silent = [
        notification("notifications/initialized"),
        notification("notifications/cancelled", requestId=1),
        notification("no/such/thing"),
        notification("tools/call", name="space3d_step"),
        {"jsonrpc": "2.0", "id": 9, "result": {}},
        b" \r",
    ]
    _, hashed = replies(initialize(), *silent, json.dumps(call("space3d_hash")).encode() + b"\r")
    assert hashed["result"]["structuredContent"]["frame"] == 0


def test_the_revision_that_has_batches_gets_them():
    told = notification("notifications/initialized")
    mixed = [request("ping", id="a"), told, 5, initialize(), call("space3d_step")]
    _, batch, empty = replies(initialize("2025-03-26"), mixed, [told], [])
    assert [(reply["id"], "result" in reply) for reply in batch] == [("a", True), (None, False), (1, False), (1, True)]
    assert empty["error"]["code"] == INVALID_REQUEST


def test_the_root_is_the_working_folder_unless_it_is_given(tmp_path):
    (tmp_path / "root").mkdir()
    saves = initialize(), call("space3d_save", path="a.json"), call("space3d_save", path="../b.json")
    for options in ({"folder": tmp_path / "root"}, {"folder": tmp_path, "arguments": ["--root", "root"]}):
        assert [reply["result"]["isError"] for reply in replies(*saves, **options)[1:]] == [False, True]
        (tmp_path / "root/a.json").unlink()
    assert [path.name for path in tmp_path.rglob("*")] == ["root", ".crumple-results"]

    finished = serve(arguments=["--root", str(tmp_path / "none")])
    assert (finished.returncode, finished.stdout) == (2, b"")
    assert b"there is no folder" in finished.stderr


def test_what_else_is_written_to_standard_output_goes_to_standard_error():
    command = [os.environ["CRUMPLE_PROGRAM"], "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        server.stdin.write(json.dumps(request("ping")).encode() + b"\n")
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["result"] == {}
        assert os.path.samefile(f"/proc/{server.pid}/fd/1", f"/proc/{server.pid}/fd/2")  # noqa: PTH121


def small_results(*calls):
    lines = serve(initialize(), *calls).stdout.splitlines()[1:]
    assert len(lines) == len(calls)
    assert max(map(len, lines)) <= 40_000
    return [json.loads(line).get("result", {}).get("structuredContent") for line in lines]


def test_the_list_of_tools_is_small_and_refers_to_nothing():
    listed = serve(initialize(), request("tools/list")).stdout.splitlines()[1]
    assert len(listed) < 50_000
    assert b"$ref" not in listed
    assert b"$defs" not in listed


def test_commands_are_listed_without_schemas_and_a_named_one_comes_whole():
    (listed,) = small_results(call("space3d_commands"))
    assert set(listed["commands"][0]) == {"name", "help", "changes_world", "writes_file"}
    asked = call("space3d_commands", name="space3d.spawn"), call("space3d_component_schema", name="Vehicle")
    spawn, vehicle = (reply["result"]["structuredContent"] for reply in replies(initialize(), *asked)[1:])
    assert "Compound" in spawn["commands"][0]["params"]["$defs"]["Shape"]["properties"]
    assert "tire_friction" in vehicle["properties"]["overrides"]["properties"]


def test_a_long_list_is_cut_and_says_so_unless_it_is_asked_for_whole():
    names = [f'"{i:05}"' for i in range(5000)]
    terrain = {"Body": {"kind": "Fixed", "shape": {"HeightField": {"columns": 200, "heights": [0.125] * 40_000}}}}
    load = call("space3d_load", scene={name: {"components": {}} for name in names} | {"Hill": {"components": terrain}})
    _, listed, hill = small_results(load, call("space3d_entities"), call("space3d_get", entity="Hill"))
    kept = len(listed["entities"])
    assert kept > 1000
    assert listed["entities"] == names[:kept]
    assert listed["shortened"] == f"entities has the first {kept} of 5001; whole_reply gives all"
    assert "HeightField.heights has the first" in hill["shortened"]
    assert hill["rotation"] == [0, 0, 0, 1]
    whole = replies(initialize(), load, call("space3d_entities", whole_reply=True))[-1]
    assert whole["result"]["structuredContent"] == {"entities": [*names, "Hill"]}


def test_events_that_do_not_fit_wait_for_the_next_call():
    names = [f"{i:0200}" for i in range(300)]
    car = {"components": {"Body": {"shape": {"Box": {}}}, "VehicleDamage": {}}}
    repairs = [call("space3d_damage_repair", entity=name) for name in names]
    reads = [call("space3d_events", oops=1)] + [call("space3d_events")] * 8
    pages = small_results(call("space3d_load", scene=dict.fromkeys(names, car)), *repairs, *reads)[-8:]
    assert pages[0]["shortened"] == f"{300 - len(pages[0]['events'])} more events wait for the next call"
    assert [event["entity"] for page in pages for event in page["events"]] == names
    assert pages[-1] == {"events": []}


@pytest.mark.parametrize("letter", ["x", "\x01", "é"])
def test_an_error_that_quotes_a_long_input_is_short(letter):
    long = letter * 100_000
    twice = f"{{{json.dumps(long)}: 1, {json.dumps(long)}: 2}}".encode()
    small_results(
        call("space3d_get", entity=long),
        call("space3d_step", **{long: 1}),
        call("space3d_load", path=long),
        call("space3d_restore", name=long),
        call(long),
        request(long),
        twice,
    )


def test_a_long_step_answers_pings_and_can_be_cancelled_and_so_can_a_call_that_waits(tmp_path):
    endless = [{"command": "space3d.step", "params": {"frames": 100_000_000}}] * 100
    (tmp_path / "log.json").write_text(json.dumps({"format": "crumple.log", "version": 1, "commands": endless}))
    command = [os.environ["CRUMPLE_PROGRAM"], "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=tmp_path) as server:

        def answer(*messages):
            server.stdin.write("".join(json.dumps(each) + "\n" for each in messages).encode())
            server.stdin.flush()
            return json.loads(server.stdout.readline())

        def cancel(identifier):
            return notification("notifications/cancelled", requestId=identifier)

        try:
            answer(initialize())
            answer(call("space3d_spawn", name="Car", components={"Vehicle": {}}))
            step = call("space3d_step", frames=100_000_000) | {"id": "step"}
            despawn = call("space3d_despawn", entity="Car") | {"id": 2}
            assert answer(step, despawn, cancel("2"), request("ping", id=3))["id"] == 3
            reached = answer(cancel(2), cancel("step"), call("space3d_hash"))["result"]["structuredContent"]
            assert 0 < reached["frame"] < 100_000_000
            assert not answer(call("space3d_get", entity="Car"))["result"]["isError"]

            assert answer(call("space3d_replay", path="log.json") | {"id": 2}, request("ping", id=3))["id"] == 3
            assert answer(cancel(2), call("space3d_hash"))["result"]["structuredContent"] == reached
        finally:
            server.kill()
