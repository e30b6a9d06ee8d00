"""The direction of imports, and the purity of deciding."""

import ast

from tests.machine import REPOSITORY

# A module may import from its own layer and those before it. The longest matching name counts.
LAYERS = [
    ["errors", "model", "wildcards"],
    ["host"],
    ["state", "log", "harness", "analysis"],
    ["llm", "controls"],
    ["notes", "learn.settings", "facts.imaginary", "facts.git"],
    ["policy"],
    ["learn"],
    ["facts"],
    ["undo", "explain", "replay"],
    ["learn.past", "pipeline", "report", "checkpoint", "selftest"],
    ["install", "mcp_server"],
    ["hook", "cli", "__main__"],
]
EVALUATOR = "evaluate matching scene relations derived loss stakes messages pathglobs wording"
IMPURE = {"os", "io", "subprocess", "socket", "pathlib", "shutil", "guard.state", "guard.log"}


def imports(node):
    """Every module that is imported when the code runs, inside functions too."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING":
            continue
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            yield from (f"{child.module}.{alias.name}" for alias in child.names)
        yield from imports(child)


MODULES = {
    ".".join(path.relative_to(REPOSITORY).with_suffix("").parts): set(
        imports(ast.parse(path.read_text()))
    )
    for path in (REPOSITORY / "guard").rglob("*.py")
}


def is_in(module, package):
    return f"{module}.".startswith(f"{package}.")


def layer(module):
    if module in ("guard.__init__", "guard.__version__"):
        return 0
    found = (
        (len(n), i) for i, names in enumerate(LAYERS) for n in names if is_in(module, f"guard.{n}")
    )
    return max(found)[1]


def test_imports_run_one_way():
    upward = [
        (module, imported)
        for module, found in MODULES.items()
        for imported in found
        if is_in(imported, "guard") and layer(imported) > layer(module)
    ]
    assert upward == []


def test_analysis_and_rules_reach_the_machine_only_through_facts():
    pure = [name for name in MODULES if is_in(name, "guard.analysis")]
    pure += [f"guard.policy.{name}" for name in EVALUATOR.split()]
    forbidden = IMPURE | {
        "guard.facts",
        "guard.host.files",
        "guard.host.paths",
        "guard.host.process",
    }
    found = [
        (name, i) for name in pure for i in MODULES[name] if any(is_in(i, f) for f in forbidden)
    ]
    assert len(pure) > 40 and found == []
