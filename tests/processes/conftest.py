import shutil

import pytest

from tests.conftest import unavailable
from tests.rig import services
from tests.rig.site import Site


def require(*programs):
    for name in programs:
        if not services.program(name):
            unavailable(f"{name} is not installed.")


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    empty = Site(tmp_path_factory.mktemp("migrated"))
    empty.run("migrate")
    return empty.folder / "home"


@pytest.fixture
def site(tmp_path, migrated):
    shutil.copytree(migrated, tmp_path / "home")
    return Site(tmp_path)


@pytest.fixture
def postgres():
    require("initdb", "postgres")
    with services.postgres() as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    require("redis-server")
    with services.redis(tmp_path) as server:
        yield server
