import asyncio

import mcp

from tests.machine import BIN
from tests.notes.sample import MANUAL, fill


def test_the_tools_over_standard_input_and_output(machine):
    fill(machine, {"Manual.md": MANUAL})
    server = mcp.StdioServerParameters(
        command=str(BIN / "guard"), args=["mcp"], env=machine.env, cwd=machine.project
    )

    async def session():
        async with mcp.Client(server) as client:
            return [
                await client.call_tool("remember", {"title": "Zebra", "text": "Feed hay."}),
                await client.call_tool("search", {"query": "zebras"}),
                await client.call_tool("read", {"note": "Zebra.md"}),
                await client.call_tool("read", {"note": "../../../../../etc/passwd"}),
                await client.call_tool("read", {"note": "Manual#Rotate the signing key"}),
                await client.call_tool("explain", {"command": "rm -rf ~"}),
            ]

    saved, found, read, outside, section, explained = asyncio.run(session())
    assert saved.content[0].text == "Saved in Zebra.md"
    assert [hit["path"] for hit in found.structured_content["result"]] == ["Zebra.md"]
    assert found.structured_content["result"][0]["text"] == "# Zebra\n\nFeed hay."
    assert section.content[0].text.startswith("### Rotate the signing key\n\nAnnounce")
    assert read.content[0].text == "# Zebra\n\nFeed hay.\n"
    assert outside.is_error
    assert "there is no note" in outside.content[0].text
    assert explained.structured_content["verdict"] == "deny"
