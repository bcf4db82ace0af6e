"""The features of the default model. No demographics go in, and only `History` sees verdicts."""

import numpy as np

from reputation.opinions import PRIOR_WEIGHT
from reputation.usefulness import relations
from reputation.usefulness.index import USEFUL, Array, Columns, Index, combined, numbered, total_by
from reputation.usefulness.records import Artwork

TRUST = 7  # Agreeing ten points more often than others doubles a player's weight.
WORD_FIELDS = """length n_words zipf function_words symbols digits foreign known misspelt adjectives
    entry noun physical name depth n_senses subjectivity polarity""".split()


def fixed_features(index: Index) -> Columns:
    """Everything that does not depend on a verdict, by row."""
    support = np.bincount(index.row_of[index.firsts], minlength=len(index)).astype(float)
    agreements, disagreements = index.votes()
    columns = {
        **_agreement(index, support),
        "agreements": agreements,
        "disagreements": disagreements,
        "approval": (agreements + 1) / (agreements + disagreements + 2),
        **{field: index.word_values(field) for field in WORD_FIELDS},
        **relations.to_other_tags(index, support),
        **relations.to_catalogue(index),
    }
    return columns | _habits(index, columns)


def _agreement(index: Index, support: Array) -> Columns:
    artwork, variant = index.artwork, index.word_numbers("key")
    turns = np.unique(combined(artwork[index.row_of], index.player_of), return_index=True)[1]
    taggers = np.bincount(artwork[index.row_of[turns]])[artwork]
    leader = _highest(artwork, support)
    mass = support / total_by(artwork, support)
    columns = {
        "support": support,
        "variant_support": total_by(combined(artwork, variant), support),
        "taggers": taggers,
        "share": support / taggers,
        "share_of_leader": support / leader[artwork],
        "leader_share": leader[artwork] / taggers,
        "entropy": total_by(artwork, -mass * np.log(mass)),
        "other_artworks": total_by(variant) - 1,
        "share_elsewhere": (total_by(variant, support / taggers) - support / taggers) / total_by(variant),
    }
    # Under the placeholder, tags of many artworks are mixed, so they have no frequency.
    return {name: values * index.placed for name, values in columns.items()}


def _habits(index: Index, columns: Columns) -> Columns:
    """How a tag's players behave on the other artworks, averaged over those players."""
    row, player = index.row_of[index.firsts], index.player_of[index.firsts]
    turn = combined(np.where(index.placed, index.artwork, len(index) + index.tag)[row], player)
    elsewhere = total_by(player) - total_by(turn)
    matched = ((columns["support"] - 1).clip(0) / np.maximum(columns["taggers"] - 1, 1))[row]
    artwork = index.artwork[row]

    def habit(values: Array) -> Array:
        """Against the others on the same artwork, so that hard artworks are not held against a player."""
        lead = values - total_by(artwork, values) / total_by(artwork)
        return np.asarray((total_by(player, lead) - total_by(turn, lead)) / (elsewhere + PRIOR_WEIGHT))

    order = np.argsort(turn, kind="stable")
    position = np.empty(len(turn))
    position[order] = np.arange(len(turn)) - np.searchsorted(turn[order], turn[order])
    by_annotation = {
        "player_agreement": habit(matched),
        "player_similarity": habit(columns["similarity"][row]),
        "player_approval": habit(columns["approval"][row]),
        "player_spelling": habit(columns["known"][row]),
        "player_tags": np.log1p(elsewhere),
        "turn_size": total_by(turn),
        "position": position,
    }
    habits = {name: np.bincount(row, values) / np.bincount(row) for name, values in by_annotation.items()}
    # One careful tagger vouches for a tag, however many careless ones joined in.
    habits["best_player_agreement"] = _highest(row, by_annotation["player_agreement"])
    trust = np.bincount(row, np.exp(TRUST * by_annotation["player_agreement"]))
    return habits | {"trusted_share": trust / total_by(index.artwork, trust) * index.placed}


def _highest(groups: Array, values: Array) -> Array:
    highest = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(highest, groups, values)
    return highest


class History:
    """What earlier verdicts say of a tag's players, and of tags like it."""

    def __init__(self, index: Index) -> None:
        rows, topic = np.arange(len(index)), index.word_numbers("topic")
        row, player = index.row_of[index.firsts], index.player_of[index.firsts]
        artworks = index.collection.artworks
        subject = numbered(artworks.get(key, Artwork()).topic for key in index.artworks)[0][index.artwork]
        self._size = len(index)
        self._links = {  # The rows, and whose evidence each of them is.
            "reputation": (row, player),
            "topic_reputation": (row, combined(player, topic[row])),
            "tag_record": (rows, index.word_numbers("key")),
            "head_record": (rows, index.word_numbers("head")),
            "topic_record": (rows, combined(topic, subject)),
        }

    def features(self, verdict: Array, known: Array) -> Columns:
        """Expected values of opinions, from the verdicts of the `known` rows alone.

        The base rate is that of the known rows, and is subtracted, so that having no record is always 0.
        """
        useful = known & (verdict == USEFUL)
        surplus = useful - known * (useful.sum() / max(known.sum(), 1))
        columns = {}
        for name, (row, owner) in self._links.items():
            evidence = total_by(owner, known[row])
            # `Opinion.expected` minus the base rate, for many opinions at once.
            lead = total_by(owner, surplus[row]) / (evidence + PRIOR_WEIGHT)
            columns[name] = np.bincount(row, lead, self._size) / np.bincount(row)
            if name == "reputation":
                columns["best_reputation"] = _highest(row, lead)
                certainty = evidence / (evidence + PRIOR_WEIGHT)
                columns["reputation_certainty"] = np.bincount(row, certainty) / np.bincount(row)
        return columns
