import pytest

from dtlib.classroom import editions
from tests.command.samples import small_course
from tests.course.offline import engine, tab  # noqa: F401


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Stand a small course in for the installed one, and return its folder."""
    package = tmp_path / "installed" / "dtlib"
    small_course(package / "notebooks")
    monkeypatch.setattr(editions, "__file__", str(package / "classroom" / "editions.py"))
    return package / "notebooks"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my 决策树 [1]"


@pytest.fixture
def mine(tmp_path):
    """A place for a lecturer's own notebooks."""
    return tmp_path / "adapted 课"
