import csv
from dataclasses import astuple

import pytest
import scorch.conll
import scorch.scores
from hypothesis import given
from hypothesis import strategies as st

from validation.chain_scores import chain_scores

METRICS = {"muc": "muc", "bcub": "b_cubed", "ceafe": "ceaf_e"}


def chains_in(path):
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    chains = {}
    for number, block in enumerate(scorch.conll.split_blocks(lines)):
        for entity, spans in scorch.conll.parse_block(block).items():
            chains.setdefault(entity, []).extend((number, *span) for span in spans)
    return list(chains.values())


def test_scores_agree_with_the_reference_scorers_cases(data):
    folder = data / "scorers/conll"
    rows = [
        row
        for row in csv.DictReader((folder / "expected.csv").read_text().splitlines())
        if row["metric"] in METRICS
    ]
    assert len(rows) > 40
    for row in rows:
        scores = chain_scores([(chains_in(folder / row["key"]), chains_in(folder / row["response"]))])
        score = getattr(scores, METRICS[row["metric"]])
        expected = [float(row[name]) for name in ("recall", "precision", "f1")]
        assert [score.recall, score.precision, score.f1] == pytest.approx(expected, abs=1e-4), row


def grouped(entities):
    return [{mention for mention in entities if entities[mention] == each} for each in set(entities.values())]


partitions = st.dictionaries(st.integers(0, 11), st.integers(0, 3), min_size=5).map(grouped)


@given(st.lists(st.tuples(partitions, partitions), min_size=1, max_size=3))
def test_documents_are_summed_as_if_they_were_one(documents):
    key, response = (
        [
            {(number, mention) for mention in chain}
            for number, sides in enumerate(documents)
            for chain in sides[side]
        ]
        for side in (0, 1)
    )
    scores, f1 = chain_scores(documents), []
    for name in METRICS.values():
        *expected, expected_f1 = getattr(scorch.scores, name)(key, response)
        assert astuple(getattr(scores, name)) == pytest.approx(expected)
        f1.append(expected_f1)
    assert scores.conll == pytest.approx(sum(f1) / 3)


def test_nothing_to_score_is_zero():
    assert chain_scores([]).conll == chain_scores([([["a", "b"]], [])]).conll == 0
