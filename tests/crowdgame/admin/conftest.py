import pytest

from tests.crowdgame.admin.desk import Desk
from tests.projects import choice_project


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def owner():
    """The owner of an open choice project with three rows."""
    return Desk(choice_project())
