"""The reader and the cmdlets' data, against the real PowerShell. `.ci/powershell` runs these."""

import json
import shutil
from pathlib import Path

import pytest

from guard.analysis.calls import analyse
from guard.analysis.powershell.commands import find_cmdlet
from guard.analysis.powershell.parser import parse
from guard.core.limits import Budget
from guard.core.wildcards import is_within
from guard.host import files, shell, yamlfile
from guard.host.context import Context
from guard.observe.disk import DiskFacts
from guard.policy.examples import as_call
from guard.policy.loading import load_policy
from tests.machine import OUTER_ENVIRONMENT, REPOSITORY

pytestmark = pytest.mark.slow
CANARIES = yamlfile.load(str(Path(__file__).with_name("canaries.yaml"))).data
GRAMMARS = yamlfile.load(str(REPOSITORY / "policies/programs/powershell.yaml")).data
# PowerShell leaves these names to the programs of Linux and macOS, or to Windows' own cmdlets.
WINDOWS_ALIASES = """ac cat clear compare cp curl diff kill ls mv ps rm rmdir sc sleep sort spsv
start tee wget write"""
WINDOWS_PARAMETERS = ("-ComObject",)
RUN_EACH = """
foreach ($case in $input | ConvertFrom-Json) {
    [Environment]::CurrentDirectory = $case.folder
    $session = [powershell]::Create().AddCommand('Set-Location').AddArgument($case.folder)
    try { $session.AddStatement().AddScript($case.script).Invoke() } catch { }
}
"""
DESCRIBE = """
$cmdlets = @{}
foreach ($cmdlet in Get-Command -CommandType Cmdlet, Function -Module Microsoft.PowerShell.*) {
    if ($cmdlet.Name -notin $wanted) { continue }
    $parameters = (Get-Command $cmdlet.Name).Parameters.Values | ForEach-Object {
        $at = @($_.ParameterSets.Values.Position)
        @{ names = @($_.Name) + $_.Aliases; switch = $_.SwitchParameter; at = $at }
    }
    $cmdlets[$cmdlet.Name.ToLower()] = @($parameters)
}
$aliases = @{}
Get-Alias | ForEach-Object { $aliases[$_.Name] = $_.Definition.ToLower() }
$cmdlets, $aliases | ConvertTo-Json -Depth 6
"""


@pytest.fixture
def pwsh(machine):
    program = shutil.which("pwsh", path=OUTER_ENVIRONMENT["PATH"])
    if not program:
        pytest.skip("PowerShell is not on the PATH. Use .ci/powershell.")
    env = {name: value for name, value in OUTER_ENVIRONMENT.items() if name.startswith("DOTNET_")}

    def run(script, stdin=""):
        options = {"stdin": stdin, "env": env | {"POWERSHELL_TELEMETRY_OPTOUT": "1"}}
        return machine.run(
            program, "-NoProfile", "-NonInteractive", "-Command", script, **options
        ).stdout

    return run


@pytest.fixture
def policy(warm):
    return load_policy(Context.current(), str(warm.project))


def effects(script, folder, policy):
    call = as_call({"run": script, "language": "powershell"})
    analysis = analyse(call, str(folder), policy, DiskFacts(Context.current()))
    assert analysis.failures == []
    return analysis.effects


def contents(folder):
    return {str(path): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def foreseen(found, before):
    touched = set()
    for effect in (effect for effect in found if effect.kind in ("delete", "move", "write")):
        path, only, deep = (effect.fields.get(key) for key in ("path", "only", "recursive"))
        if only:
            touched |= {file for file in before if only.takes(file, recursive=bool(deep))}
        elif effect.kind == "write":
            touched.add(path)
        else:
            touched |= {file for file in before if file == path or (deep and is_within(file, path))}
    return touched


def test_guard_foresees_what_each_canary_changes(machine, pwsh, policy):
    cases, expected = [], {}
    for number, script in enumerate(CANARIES["changes"]):
        folder = machine.project / str(number)
        for name in CANARIES["files"]:
            machine.write(folder / name, name)
        before = contents(folder)
        expected[script] = (folder, before, foreseen(effects(script, folder, policy), before))
        cases.append({"folder": str(folder), "script": script})
    pwsh(RUN_EACH, json.dumps(cases))
    wrong = {}
    for script, (folder, before, touched) in expected.items():
        changed = {path for path, _ in before.items() ^ contents(folder).items()}
        if changed != touched:
            wrong[script] = {"missed": changed - touched, "imagined": touched - changed}
    assert wrong == {}


def test_a_program_gets_the_words_that_guard_sees(machine, pwsh, policy):
    scripts = [f"$d = 'D'; $o = @{{b = 'B'}}; printf '<%s>' {line}" for line in CANARIES["words"]]
    printed = pwsh("\nWrite-Output ''\n".join(scripts)).splitlines()
    runs = (effects(script, machine.project, policy)[-1] for script in scripts)
    assert ["".join(f"<{word}>" for word in run.fields["args"][1:]) for run in runs] == printed


def test_cmdlets_have_the_parameters_and_aliases_that_the_data_says(pwsh, policy):
    wanted = {name for key in GRAMMARS for name in key.split("|") if "-" in name}
    cmdlets, aliases = json.loads(pwsh(f"$wanted = '{' '.join(wanted)}'.Split()\n{DESCRIBE}"))
    assert len(cmdlets) > 70
    wrong, real = [], {}
    for name, parameters in cmdlets.items():
        # Cmdlets that share a grammar have its parameters between them.
        real.setdefault(policy.grammar(name)["name"], []).extend(parameters)
    for name, parameters in real.items():
        grammar = policy.grammar(name)
        spellings = grammar.get("spellings", {})
        for spelling, (_, kind) in spellings.items():
            if spelling in WINDOWS_PARAMETERS:
                continue
            if (kind == "flag") not in {
                p["switch"] for p in parameters if spelling[1:] in p["names"]
            }:
                wrong.append(f"{name} has no {kind} {spelling}")
        for position, operand in enumerate(grammar.get("operands", ())):
            names = {text[1:] for text, (key, _) in spellings.items() if key == operand.strip(".")}
            if not any(names & set(p["names"]) and position in p["at"] for p in parameters):
                wrong.append(f"{name} does not take {operand} at position {position}")
    for alias, name in known_aliases(policy):
        if aliases.get(alias) != name and alias not in WINDOWS_ALIASES.split():
            wrong.append(f"{alias} is not an alias of {name}")
    for alias, name in aliases.items():
        if name in cmdlets and (find_cmdlet(policy, alias) or [""])[0] != name:
            wrong.append(f"the alias {alias} of {name} is missing")
    assert wrong == []


def known_aliases(policy):
    known = policy.grammar("@powershell")["commands"].items()
    return [(alias, name) for alias, name in known if isinstance(name, str) and "*" not in name]


def test_the_scripts_that_come_with_powershell_are_read_whole(pwsh, monkeypatch):
    monkeypatch.setattr("guard.core.limits.SECONDS", 600)
    home = Path(pwsh("$PSHOME").strip())
    scripts = [*home.rglob("*.ps1"), *home.rglob("*.psm1")]
    assert scripts
    trees = {path: parse(files.read_text(str(path)), Budget()) for path in scripts}
    assert [
        p for p, tree in trees.items() if any(n.kind == "unparsed" for n in tree.children)
    ] == []


def test_powershell_runs_a_hook_command_with_spaces_in_its_path(machine, pwsh):
    program = machine.write("Pat O'Neil (2)/guard-hook", '#!/bin/sh\necho "$1" && cat\n')
    program.chmod(0o755)
    assert pwsh(shell.join_for_windows([str(program), "claude"]), "event") == "claude\nevent"
