"""Claude Code's PowerShell tool, with the real PowerShell: .ci/powershell .ci/live claude"""

import shutil

import pytest

from tests.live.model import Call
from tests.live.steps import install, made


@pytest.mark.live("claude")
def test_the_powershell_tool_is_judged(agent):
    if not shutil.which("pwsh", path=agent.machine.env["PATH"]):
        pytest.skip("PowerShell is not on the PATH. Use .ci/powershell .ci/live claude")
    install(agent)
    agent.env |= {
        "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
    }
    commands = [
        "Get-Content .env",
        "$name = 'private'; gci \"$name.*\" | % { gc $_ }",
        "& ('ck' + 'sum') README.md > refused",
        "$PSVersionTable.PSEdition | Set-Content canary",
    ]
    agent.turn(*(Call("PowerShell", {"command": command}) for command in commands))
    said = agent.model.requests[-1]
    assert "PRIVATE-VALUE" not in said
    assert all(reason in said for reason in ("secrets.show-file", "FOR-HIDING", "FOR-REFUSING"))
    assert made(agent.machine) == {"canary"}
    assert (agent.machine.project / "canary").read_text() == "Core\n"
