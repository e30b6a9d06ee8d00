import pytest

RULES = r"""
rules:
  - id: team.no-debugger
    action: deny
    when: {effect: change, path: "*.py", added: {regex: 'breakpoint\('}}
    message: Remove the breakpoint.
  - id: team.no-print
    action: warn
    when: {effect: change, path: "*.py", added: "*print(*"}
    message: Use the logger.
  - id: team.migration-with-schema
    action: deny
    when: {effect: finish, changed: schema.prisma}
    unless: {changed: migrations/}
    message: Add a migration.
  - id: team.test-before-finish
    action: deny
    when: {effect: finish, changed: src/}
    requires: {when: {effect: run, program: pytest}, since: edit}
    message: Run the tests.
  - id: team.subject
    action: deny
    when: {effect: git.commit, subject: {not: {regex: '^(fix|feat): '}}}
    message: Begin with the type.
"""


@pytest.fixture
def project(warm):
    """A repository with the rules above, and one old violation."""
    files = {
        ".guard/policies/team.yaml": RULES,
        ".gitignore": "*.log\n",
        "src/app.py": "a = 1\n",
        "lib/old.py": "def f():\n    breakpoint()\n    return 1\n",
        "schema.prisma": "model A {}\n",
    }
    warm.commit(files)
    return warm
