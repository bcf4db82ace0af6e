import os
from pathlib import Path

import pytest
from django.core.cache import cache
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# Several test processes share the cores already.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

ROOT = Path(__file__).parent.parent


def unavailable(what):
    """A developer's machine may lack a service or the public data; CI may not."""
    if os.environ.get("CI") == "true":
        pytest.fail(what)
    pytest.skip(what)


@pytest.fixture(scope="session")
def data():
    """The folder of public data."""
    folder = Path(os.environ.get("CROWDGAME_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        unavailable(f"No public data at {folder}; set CROWDGAME_TEST_DATA.")
    return folder


def uses_database(test):
    return test.get_closest_marker("django_db") or {"db", "transactional_db"} & set(test.fixturenames)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if uses_database(item) and not (
            item.get_closest_marker("one_database") or "page" in item.fixturenames
        ):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def empty_cache(request):
    """Rate limits count in a table that Django does not empty between tests."""
    if uses_database(request.node):
        request.getfixturevalue("db")
        cache.clear()
