import pytest

from benchmarks import tag_data


@pytest.fixture(scope="session")
def simulated():
    return tag_data.simulated(1200)


@pytest.fixture(scope="session")
def manynames(data):
    return tag_data.read(data / "tags/manynames.csv")
