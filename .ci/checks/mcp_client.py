"""Drives the MCP server whose path is the argument, by the newest protocol and by the older one."""

import asyncio
import json
import sys

from mcp import Client, MCPError, StdioServerParameters

INVALID_PARAMS = -32602


async def output(client, tool, incident_id):
    """The client itself checks the result against the tool's output schema."""
    result = await client.call_tool(tool, {"incident_id": incident_id})
    assert not result.is_error, result
    assert json.loads(result.content[0].text) == result.structured_content, result
    return result.structured_content


async def failure(client, tool, arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result
    return json.loads(result.content[0].text)


async def check_listing(client):
    tools = (await client.list_tools()).tools
    assert [tool.name for tool in tools] == ["get_incident", "resolve_incident"], tools
    for tool in tools:
        assert tool.input_schema["required"] == ["incident_id"], tool
        assert tool.input_schema["properties"]["incident_id"]["pattern"] == "^INC-[0-9]+$", tool
        assert tool.output_schema["title"] == "Incident", tool


async def check_refusals(client):
    for arguments, expected in [
        ({"incident_id": "../../etc/passwd"}, [("incident_id", "pattern")]),
        ({"incident_id": "INC-002' OR '1'='1"}, [("incident_id", "pattern")]),
        ({"incident_id": 2}, [("incident_id", "type")]),
        ({"incident_id": "INC-002", "force": True}, [("force", "unknown_field")]),
        ({"incident": "INC-002"}, [("incident", "unknown_field"), ("incident_id", "missing")]),
        (None, [("incident_id", "missing")]),
    ]:
        error = await failure(client, "resolve_incident", arguments)
        assert [(each["path"], each["code"]) for each in error["problems"]] == expected, error

    try:
        await client.call_tool("drop_incident", {})
    except MCPError as error:
        assert error.code == INVALID_PARAMS, error
    else:
        raise AssertionError("an unknown tool must be a protocol error")


async def check_handlers(client):
    before = await output(client, "get_incident", " inc-002 ")
    assert (before["id"], before["status"]) == ("INC-002", "investigating"), before

    after = await output(client, "resolve_incident", " inc-002 ")
    assert after["status"] == "resolved" and after["resolved_at"], after
    assert await output(client, "get_incident", "INC-002") == after
    assert (await output(client, "get_incident", "INC-003"))["status"] == "open"

    for incident_id, message in [
        ("INC-002", "INC-002 is already resolved"),
        ("INC-999", "there is no incident INC-999"),
    ]:
        error = await failure(client, "resolve_incident", {"incident_id": incident_id})
        assert error["error"] == message, error


async def main(command):
    for mode in ["auto", "legacy"]:
        server = StdioServerParameters(command=command)
        async with Client(server, mode=mode, read_timeout_seconds=60) as client:
            await check_listing(client)
            await check_refusals(client)
            await check_handlers(client)
            print(f"MCP {client.protocol_version}: ok")


asyncio.run(main(sys.argv[1]))
