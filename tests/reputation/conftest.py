import pytest


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Where WordNet is kept. It is read once for each folder."""
    return tmp_path_factory.mktemp("lexicon")


@pytest.fixture(scope="session")
def wordnet(folder):
    from reputation.lexicon.wordnet import load  # NLTK takes seconds to import.

    return load(folder)
