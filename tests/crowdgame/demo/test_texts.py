import re

import pytest

from annotation.kinds import KINDS
from annotation.kinds.base import Source
from tests.conftest import ROOT
from tests.crowdgame.formats.coreference.corpora import gold, read


@pytest.fixture(scope="module")
def texts():
    return read(ROOT / "crowdgame/demo/texts", gold=True)[0]


def test_every_markable_has_a_model_labelled_answer_that_a_player_could_give(texts):
    assert len(texts) == 6
    for text in texts:
        source = Source(text=text.text, data=text.data, items={item.key: item.data for item in text.items})
        for item in text.items:
            [review] = item.reviews
            assert review.reviewer == "model-labelled"
            assert KINDS["anaphora"].answers(source, item.key, review.answer)[0].canonical == review.answer


def test_training_shows_every_kind_of_answer_early_and_explains_each_in_plain_words(texts):
    training = [text for text in texts if text.key.startswith("training")]
    assert {answer[:2] for answer in gold(training[0])[:10]} == {"DN", "DO", "PR", "NR"}
    for item in (item for text in training for item in text.items):
        assert item.reviews[0].explanation
        assert not re.search(r"\b(DN|DO|PR|NR|markable|antecedent)", item.reviews[0].explanation)
