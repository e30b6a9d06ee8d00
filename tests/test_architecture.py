"""The direction of imports, and the purity of deciding."""

import ast

from tests.machine import REPOSITORY

# A package may import only those before it, even for types.
ORDER = """
core host harness analysis secrets state log observe policy run timeline leaks session changes
llm notes replay learn pipeline report worklog selftest install job api mcp_server hook cli
__main__
""".split()  # noqa: SIM905
IO = {"os", "io", "subprocess", "socket", "pathlib", "shutil", "sqlite3", "_sqlite3"}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


TREES = {
    ".".join(path.relative_to(REPOSITORY).with_suffix("").parts): ast.parse(path.read_text())
    for path in (REPOSITORY / "guard").rglob("*.py")
}
MODULES = {name: set(imports(tree)) for name, tree in TREES.items()}


def is_in(module, package):
    return f"{module}.".startswith(f"{package}.")


def test_analysis_does_no_io():
    pure = [name for name in MODULES if is_in(name, "guard.analysis")]
    forbidden = IO | {"guard.host.files", "guard.host.paths", "guard.host.process"}
    found = [
        (name, i) for name in pure for i in MODULES[name] if any(is_in(i, f) for f in forbidden)
    ]
    assert len(pure) > 40 and found == []
