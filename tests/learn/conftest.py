import pytest

from guard.host.context import Context
from guard.learn.lesson import Lesson
from guard.learn.teacher import Teacher
from guard.policy.loading import load_policy


@pytest.fixture
def teach(warm):
    """Learn a rule in this process, and return it."""

    def teach(*, project=False, replace=False, action="warn", **fields):
        teacher = Teacher(
            Context.current(),
            load_policy(Context.current(), str(warm.project)),
            project=project,
            replace=replace,
        )
        lesson = Lesson.of({"message": "Not here."} | fields)
        return teacher.save(teacher.propose(lesson, action), lesson)

    return teach
