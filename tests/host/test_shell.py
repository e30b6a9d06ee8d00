import pytest

from guard.core.errors import GuardError
from guard.host import shell


def test_a_plain_path_needs_no_quotes_on_windows():
    argv = [r"C:\Python\Scripts\guard-hook.exe", "claude", "Stop"]
    assert shell.join_for_windows(argv) == "C:/Python/Scripts/guard-hook.exe claude Stop"


def test_a_posix_shell_reads_the_windows_line_as_meant(machine):
    line = shell.join_for_windows([r"C:\Users\Pat O'Neil (2)\guard-hook.exe", "claude"])
    words = machine.run("sh", "-c", f"printf '%s\\n' {line}").stdout.splitlines()
    assert words == ["C:/Users/Pat O'Neil (2)/guard-hook.exe", "claude"]


def test_a_path_that_some_shell_would_expand_is_refused():
    with pytest.raises(GuardError, match=r"has \$ in its path"):
        shell.join_for_windows([r"C:\a$b\guard-hook.exe"])
