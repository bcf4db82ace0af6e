"""A prediction's main reasons: the groups of features that moved it most, told as facts about the tag."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from reputation.usefulness.index import Array, Columns

MOST_REASONS = 3
SMALLEST_EFFECT = 0.005
RARE, SPECIFIC, ALIKE = 2.5, 9, 0.2  # Zipf; steps below WordNet's root; mean similarity.

Facts = Mapping[str, float]


class Group(NamedTuple):
    """`say` is told whether the group spoke for the tag, and is silent if no plain fact points that way."""

    features: str
    say: Callable[[Facts, bool], str]


def _support(facts: Facts, good: bool) -> str:
    given, taggers = int(facts["support"]), int(facts["taggers"])
    if good and given > 1:
        return f"{given} of {taggers} taggers gave it"
    if good:
        return "other taggers gave a variant of it" if facts["variant_support"] > given else ""
    return f"only {given} of {taggers} taggers gave it" if given < taggers / 2 else ""


def _artwork(facts: Facts, good: bool) -> str:
    if not facts["taggers"] or good != (facts["leader_share"] >= 0.5):
        return ""
    return "taggers largely agree on this artwork" if good else "taggers differ widely on this artwork"


def _validations(facts: Facts, good: bool) -> str:
    votes, side = (
        int(facts["agreements"] + facts["disagreements"]),
        int(facts["agreements" if good else "disagreements"]),
    )
    return f"{side} of {votes} validators {'agreed' if good else 'disagreed'}" if side else ""


def _relation(facts: Facts, good: bool) -> str:
    related = facts["similarity"] >= ALIKE or facts["compatible"] >= ALIKE or facts["shared_words"] >= ALIKE
    if not facts["taggers"] or good != related:
        return ""
    return (
        "it is close in meaning to the artwork's other tags"
        if good
        else "it is unlike the artwork's other tags"
    )


def _catalogue(facts: Facts, good: bool) -> str:
    if facts["in_title"] or facts["in_catalogue"]:
        return f"it shares a word with the {'title' if facts['in_title'] else 'catalogue entry'}"
    return "it is close in meaning to the title" if facts["near_title"] else ""


def _spelling(facts: Facts, good: bool) -> str:
    faults = {
        "it looks misspelt": facts["misspelt"],
        "it seems to be in another language": facts["foreign"],
        "it is not in the dictionary": facts["known"] < 1,
    }
    fault = next((text for text, found in faults.items() if found), "")
    if good:
        return "" if fault else "it is in the dictionary"
    return fault


def _form(facts: Facts, good: bool) -> str:
    if facts["symbols"] and not good:
        return "it holds punctuation"
    if facts["n_words"] > 1:
        return f"it is a phrase of {facts['n_words']:.0f} words"
    if facts["zipf"] < RARE:
        return "it is a rare word"
    return f"it is a {'short' if facts['length'] <= 5 else 'longer'}, familiar word"


def _meaning(facts: Facts, good: bool) -> str:
    if facts["subjectivity"] >= 0.5 and not good:
        return "it sounds like an opinion"
    if facts["adjectives"] == 1:
        return "it is an adjective"
    if not facts["n_senses"]:
        return ""
    if facts["name"]:
        return "it is a name"
    if not facts["physical"]:
        return "it is an abstract word"
    return f"it names a {'specific' if facts['depth'] >= SPECIFIC else 'general'} kind of thing"


def _leaning(feature: str, better: str, worse: str) -> Callable[[Facts, bool], str]:
    return lambda facts, good: (
        (better if facts[feature] > 0 else "") if good else (worse if facts[feature] < 0 else "")
    )


def _record(feature: str, what: str) -> Callable[[Facts, bool], str]:
    return _leaning(
        feature,
        f"reviewers accept {what} more often than most",
        f"reviewers reject {what} more often than most",
    )


GROUPS = (
    Group("support variant_support share share_of_leader trusted_share", _support),
    Group("taggers leader_share entropy", _artwork),
    Group("agreements disagreements approval", _validations),
    Group(
        "synonyms broader narrower compatible kin parts similarity like_leader shared_words same_topic",
        _relation,
    ),
    Group("in_title in_catalogue near_title", _catalogue),
    Group("foreign known misspelt entry", _spelling),
    Group("length n_words zipf function_words symbols digits", _form),
    Group("adjectives noun physical name depth n_senses subjectivity polarity", _meaning),
    Group(
        "player_agreement best_player_agreement player_similarity player_approval player_spelling",
        _leaning(
            "player_agreement",
            "its taggers tend to agree with others",
            "its taggers often differ from others",
        ),
    ),
    Group("reputation best_reputation topic_reputation", _record("reputation", "its taggers' work")),
    Group("tag_record head_record", _record("head_record", "this word")),
    Group("topic_record", _record("topic_record", "tags on this topic")),
)


def membership(features: Sequence[str]) -> Array:
    """A row for each feature, with a 1 in its group's column. The last column is for features with no story."""
    column = {name: n for n, group in enumerate(GROUPS) for name in group.features.split()}
    return np.eye(len(GROUPS) + 1, dtype=np.float32)[[column.get(name, -1) for name in features]]


def explain(columns: Columns, rows: Array, contributions: Array) -> list[tuple[str, ...]]:
    """For each row, up to three sentences such as "Against: only 1 of 6 taggers gave it.", the strongest first."""
    values = np.column_stack([each[rows] for each in columns.values()])
    effects, shared = contributions[:, : len(GROUPS)], dict[tuple[bool, str], str]()
    explained = []
    for own, moved, order in zip(
        values, effects.tolist(), np.argsort(-np.abs(effects)).tolist(), strict=True
    ):
        facts, reasons = dict(zip(columns, own.tolist(), strict=True)), list[str]()
        for n in order:
            if len(reasons) == MOST_REASONS or (reasons and abs(moved[n]) < SMALLEST_EFFECT):
                break
            good = moved[n] > 0
            if moved[n] and (fact := GROUPS[n].say(facts, good)):
                reasons.append(shared.setdefault((good, fact), f"{'For' if good else 'Against'}: {fact}."))
        explained.append(tuple(reasons) or ("Nothing about it stands out.",))
    return explained
