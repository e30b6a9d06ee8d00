import pytest

from guard.core import drives


@pytest.mark.parametrize(
    ("written", "portable"),
    [
        (r"C:\Users\dev\a.py", "/c/Users/dev/a.py"),
        ("c:/Users/dev", "/c/Users/dev"),
        (r"\\?\C:\Users", "/c/Users"),
        (r"\\localhost\C$\Users", "/c/Users"),
        ("/c/Users", "/c/Users"),
        (r"\\nas\share\a", "/unc/nas/share/a"),
        (r"\\?\UNC\nas\share", "/unc/nas/share"),
        (r"\Windows", "/d/Windows"),
        ("D:src", "/d/work/src"),
        ("E:src", "/e/src"),
        (r"..\src\.env. ", "../src/.env"),
        (".env::$DATA", ".env"),
        ("NUL", "/dev/null"),
        (r"\\.\PhysicalDrive0", "/dev/PhysicalDrive0"),
    ],
)
def test_every_spelling_has_one_form(written, portable):
    assert drives.portable(written, cwd="/d/work") == portable


@pytest.mark.parametrize("path", ["C:\\", r"C:\Users\Dev User\a.py", r"\\nas\share\a", r"src\a.py"])
def test_the_native_form_comes_back(path):
    assert drives.native(drives.portable(path)) == drives.native(path) == path
