from tests.learn.conftest import teach  # noqa: F401
