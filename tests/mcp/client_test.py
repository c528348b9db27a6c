"""`crumple mcp` through the official client."""

import asyncio
import base64
import functools
import json
import os
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from mcp import ClientSession, McpError, StdioServerParameters, stdio_client, types

SAMPLES = Path(__file__).parents[2] / "samples"
CAR = {"entity": "Car"}


def in_session(root, work):
    async def main():
        server = StdioServerParameters(command=os.environ["CRUMPLE_PROGRAM"], args=["mcp", "--root", str(root)])
        with (root.parent / "errors.txt").open("w") as errors:
            async with stdio_client(server, errors) as streams, ClientSession(*streams) as session:
                assert (await session.initialize()).protocolVersion == types.LATEST_PROTOCOL_VERSION
                await work(session)

    asyncio.run(main())


@functools.cache
def result_schemas():
    listed = subprocess.check_output([os.environ["CRUMPLE_PROGRAM"], "exec"], input=b'{"command": "space3d.commands"}')
    return {each["name"].replace(".", "_"): each["result"] for each in json.loads(listed)["result"]["commands"]}


async def accepted(session, tool, arguments=None):
    result = await session.call_tool(tool, arguments)
    assert not result.isError, result.content
    assert json.loads(result.content[0].text) == result.structuredContent
    Draft202012Validator(result_schemas()[tool]).validate(result.structuredContent)
    return result.structuredContent


async def refused(session, tool, arguments):
    result = await session.call_tool(tool, arguments)
    assert result.isError
    return json.loads(result.content[0].text)


@pytest.fixture
def root(tmp_path):
    return Path(shutil.copytree(SAMPLES, tmp_path / "root"))


def test_every_command_is_a_tool_with_valid_schemas(root):
    async def work(session):
        tools = {tool.name: tool for tool in (await session.list_tools()).tools}
        commands = (await accepted(session, "space3d_commands"))["commands"]
        assert list(tools) == [command["name"].replace(".", "_") for command in commands]
        for tool in tools.values():
            assert tool.description
            assert tool.inputSchema["type"] == "object"
            Draft202012Validator.check_schema(tool.inputSchema)

        steering = Draft202012Validator(tools["space3d_vehicle_input"].inputSchema)
        assert steering.is_valid(CAR | {"steer": -1})
        assert not steering.is_valid(CAR | {"steer": -2})
        assert not steering.is_valid({"steer": 0})
        spawning = Draft202012Validator(tools["space3d_spawn"].inputSchema)
        assert not spawning.is_valid({"components": {"Vehicel": {}}})
        for entity in json.loads((root / "car-crash.scene.json").read_text())["entities"].values():
            spawning.validate({"components": entity["components"]})
        reads = "contacts raycast get entities vehicle_telemetry damage_state structure_state structure_nodes hash diff"
        reads += " joint_state origin poses profile debug_lines shape_cast overlap raycasts shape_casts overlaps"
        reads += " model_info tire_evaluate capabilities component_schema commands"
        assert {name for name, tool in tools.items() if tool.annotations.readOnlyHint} == {
            "vessel_info",
            *(f"space3d_{name}" for name in reads.split()),
        }

    in_session(root, work)


def test_a_client_crashes_a_car_and_sees_it(root):
    async def work(session):
        await accepted(session, "space3d_load", {"path": "car-crash.scene.json"})
        await accepted(session, "space3d_set", CAR | {"components": {"SoftBody": {}}})
        await accepted(session, "space3d_vehicle_input", CAR | {"throttle": 1})
        assert await accepted(session, "space3d_step", {"frames": 300}) == {"frame": 300}
        assert (await accepted(session, "space3d_damage_state", CAR))["body"] < 0.9
        assert "vehicle_impact" in [event["event"] for event in (await accepted(session, "space3d_events"))["events"]]

        for path in ({"path": "pictures/wreck.png"}, {}):
            result = await session.call_tool("space3d_capture", path | {"width": 96, "height": 64})
            assert result.structuredContent is None
            assert json.loads(result.content[0].text) == path | {"width": 96, "height": 64}
            assert (result.content[1].type, result.content[1].mimeType) == ("image", "image/png")
            png = base64.b64decode(result.content[1].data, validate=True)
            assert struct.unpack(">II", png[16:24]) == (96, 64)
            assert png == (root / "pictures/wreck.png").read_bytes()
        assert not (await session.call_tool("space3d_capture", {"path": None, "width": 8, "height": 8})).isError

        for tool in ("get", "vehicle_telemetry", "structure_state", "structure_nodes"):
            await accepted(session, f"space3d_{tool}", CAR)
        for tool in ("configure", "contacts", "raycast", "entities", "hash", "capabilities"):
            await accepted(session, f"space3d_{tool}")
        for path, tools in {"log": ("log", "replay"), "world": ("snapshot", "restore"), "scene": ("save",)}.items():
            for tool in tools:
                await accepted(session, f"space3d_{tool}", {"path": path})
        await accepted(session, "space3d_model_info", {"path": "builtin:car_body"})
        await accepted(session, "space3d_tire_evaluate", {"file": "tires/touring.tir", "fz": 4000})
        for scene in sorted(root.glob("vessels/*.scene.json")):
            await accepted(session, "space3d_load", {"path": str(scene)})
            for name, entity in json.loads(scene.read_text())["entities"].items():
                if "Vessel" in entity["components"]:
                    await accepted(session, "vessel_info", {"vessel": name})

    in_session(root, work)


def test_every_tool_of_one_entity_answers_for_every_kind_of_entity(root):
    box = {"shape": {"Box": {}}}
    kinds = [{}, {"Body": box | {"kind": "Fixed"}}, {"Vessel": {"preset": "motorboat"}}] + [
        mover | bending
        for mover in ({"Body": box}, {"Vehicle": {}}, {"CarDrive": {}}, {"CarDrive": {}, "StandIn": {}})
        for bending in ({}, {"Deformation": {}}, {"SoftBody": {}})
    ]

    async def work(session):
        tools = [tool for tool in (await session.list_tools()).tools if tool.inputSchema.get("required") == ["entity"]]
        names = [tool.name for tool in tools if tool.name != "space3d_despawn"]
        assert "space3d_structure_nodes" in names
        for components in kinds:
            await accepted(session, "space3d_spawn", {"name": "Car", "components": components})
            for name in names:
                result = await session.call_tool(name, CAR)
                assert not result.isError or json.loads(result.content[0].text)["message"]
            await accepted(session, "space3d_despawn", CAR)

    in_session(root, work)


def test_refusals_are_tool_errors_and_an_unknown_tool_is_a_protocol_error(root):
    async def work(session):
        error = await refused(session, "space3d_spawn", {"components": {"Body": {"mass": -1}}})
        assert (error["code"], error["path"]) == ("E_RANGE", "components.Body.mass")
        with pytest.raises(McpError, match="did you mean 'space3d_step'") as raised:
            await session.call_tool("space3d_stepp")
        assert raised.value.error.code == types.INVALID_PARAMS
        with pytest.raises(McpError) as raised:
            await session.list_resources()
        assert raised.value.error.code == types.METHOD_NOT_FOUND
        await session.send_ping()

    in_session(root, work)


def test_no_tool_that_takes_a_path_leaves_the_root(root):
    outside = root.parent / "outside"
    outside.mkdir()
    (root / "door").symlink_to(outside)

    async def work(session):
        await accepted(session, "space3d_load", {"path": "car-crash.scene.json"})
        tried = set()
        for tool in (await session.list_tools()).tools:
            for key in tool.inputSchema["properties"].keys() & {"path", "file"}:
                others = {name: "Car" for name in tool.inputSchema.get("required", []) if name != key}
                for path in ("../outside/file", str(outside / "file"), "door/file"):
                    error = await refused(session, tool.name, others | {key: path})
                    assert (error["code"], error["path"]) == ("E_FILE", key), tool.name
                    assert "is outside" in error["message"]
                tried.add(tool.name)
        assert tried >= {"space3d_capture", "space3d_load", "space3d_tire_evaluate", "vessel_sail_polar"}

    in_session(root, work)
    assert list(outside.iterdir()) == []
