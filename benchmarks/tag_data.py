"""Tagging collections for benchmarks and tests: read from a file, or simulated."""

import random
from collections.abc import Hashable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path

from annotation.kinds.tagging.kind import normalise
from crowdgame.formats import registry
from crowdgame.formats.records import DocumentRecord, PlayerRecord, ReadOptions
from reputation.lexicon.frequencies import zipf_table
from reputation.questionnaire import QUESTIONS
from reputation.usefulness.records import Artwork, Collection, Pair, Tagged, Tagger, Vote, majority

START = datetime(2020, 1, 1, tzinfo=UTC)


def read(path: Path, language: str = "en") -> Collection:
    annotations, votes, reviews = list[Tagged](), list[Vote](), list[tuple[Pair, bool]]()
    artworks, players = dict[Hashable, Artwork](), dict[Hashable, Tagger]()
    for record in registry.read(path, ReadOptions("tagging", language)):
        if isinstance(record, PlayerRecord):
            players[record.key] = Tagger(record.anonymous, record.profile)
        elif isinstance(record, DocumentRecord):
            key = None if record.data.get("placeholder") else record.key
            artworks.setdefault(key, Artwork(record.title, record.text))
            for item in record.items:
                annotations += [
                    Tagged(key, d.answer, d.player, d.at) for d in item.decisions if not d.validation
                ]
                votes += [Vote(key, d.answer, d.player, d.agree) for d in item.decisions if d.validation]
                reviews += [
                    ((key, normalise(r.answer)), r.verdict) for r in item.reviews if r.verdict is not None
                ]
    return Collection(annotations, majority(reviews), votes, artworks, players, language)


def shuffled(collection: Collection, seed: int) -> Collection:
    """The control: the same tags, with their verdicts dealt out at random."""
    verdicts = list(collection.verdicts.values())
    random.Random(seed).shuffle(verdicts)
    return replace(collection, verdicts=dict(zip(collection.verdicts, verdicts, strict=True)))


def simulated(size: int, reviewed: float = 0.5, language: str = "en", seed: int = 0) -> Collection:
    """About as many artworks, players and distinct tags for each annotation as the Steve release has.

    A player gives a tag that fits the artwork or, as often as they are careless, any word or a misspelling.
    """
    rng = random.Random(seed)
    words = [word for word in zipf_table(language) if word.isalpha() and len(word) > 3][200:30_000]
    weights = list(accumulate(1 / (rank + 30) for rank in range(len(words))))

    def any_tag() -> str:
        return " ".join(rng.choices(words, cum_weights=weights, k=2 if rng.random() < 0.2 else 1))

    fitting = [[any_tag() for _ in range(25)] for _ in range(max(size // 26, 1))]
    carelessness = [rng.betavariate(0.6, 4) for _ in range(max(size // 38, 12))]
    annotations, votes, verdicts = list[Tagged](), list[Vote](), dict[Pair, bool]()
    for n in range(size):
        if n % 4 == 0:
            artwork, player = rng.randrange(len(fitting)), int(len(carelessness) * rng.random() ** 2)
        tag = rng.choice(fitting[artwork])
        if rng.random() < carelessness[player]:
            tag = any_tag() if rng.random() < 0.7 else tag[0] + tag[2] + tag[1] + tag[3:]
        fits = tag in fitting[artwork]
        annotations.append(Tagged(artwork, tag, player, START + timedelta(minutes=7 * n)))
        if rng.random() < 0.3:
            votes.append(Vote(artwork, tag, rng.randrange(len(carelessness)), fits == (rng.random() < 0.85)))
        verdicts[artwork, tag] = fits
    return Collection(
        annotations,
        {pair: useful for pair, useful in verdicts.items() if rng.random() < reviewed},
        votes,
        {
            n: Artwork(" ".join(tags[:2]), " ".join(any_tag() for _ in range(20)))
            for n, tags in enumerate(fitting)
        },
        {
            n: Tagger(
                n % 2 == 0, {each.key: rng.choice(each.choices or ("20", "40", "60")) for each in QUESTIONS}
            )
            for n in range(len(carelessness))
        },
        language,
    )
