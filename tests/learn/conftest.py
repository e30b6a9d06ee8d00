import pytest

from guard.host.context import Context
from guard.learn.lesson import Lesson
from guard.learn.teacher import Teacher
from guard.policy.loading import load_policy


def teacher_at(folder, layer="user", **options):
    context = Context.current()
    return Teacher(context, load_policy(context, str(folder)), layer, **options)


@pytest.fixture
def teach(warm):
    """Learn a rule in this process, and return it."""

    def teach(*, project=False, here=False, replace=False, action="warn", **fields):
        layer = "project" if project else "personal" if here else "user"
        teacher = teacher_at(warm.project, layer, replace=replace)
        return teacher.save(teacher.propose(Lesson.of({"message": "Not here."} | fields), action))

    return teach


@pytest.fixture
def repository(warm):
    warm.commit({"README.md": "A shop.\n"})
    return warm


@pytest.fixture
def guard(warm):
    """Run `guard learn` in this process. An error that ends it is raised."""
    from typer.testing import CliRunner

    from guard.cli.app import build

    def guard(*arguments, stdin=""):
        return CliRunner().invoke(
            build(), ["learn", *arguments], input=stdin, catch_exceptions=False
        )

    return guard
