"""What a markable's form suggests about its answer, before anyone has played it.

The numbers are round starting values. Each comes with a feature, whose weight the model learns from the
project's own crowd, so a genre or a language for which they are wrong corrects them.
"""

from collections.abc import Mapping
from functools import partial

from annotation.kinds.anaphora.answers import CLASSES, mention_name, parse
from annotation.kinds.anaphora.mentions import PRONOUN_FORMS, Mention, mentions
from annotation.kinds.anaphora.passage import passage
from annotation.kinds.base import Cue, Prior, Source

# P(DO) by form, if the head is new to the text, if it has occurred, and if the whole phrase has.
_OLD = {
    "pronoun": (0.9, 0.96, 0.96),
    "speaker": (0.7, 0.94, 0.94),
    "it": (0.65, 0.65, 0.65),
    "deictic": (0.4, 0.4, 0.4),
    "name": (0.15, 0.8, 0.9),
    "definite": (0.2, 0.7, 0.85),
    "demonstrative": (0.4, 0.7, 0.7),
    "possessed": (0.1, 0.55, 0.75),
    "bare": (0.06, 0.3, 0.45),
    "indefinite": (0.04, 0.12, 0.2),
    "phrase": (0.25, 0.55, 0.65),  # In a language with no word lists.
}
_HISTORY = ("new", "same head", "same phrase")
_NON_REFERRING = {"it": 0.7, "deictic": 0.25}  # Of what is not DO.
_THIRD_PERSON = ("he", "she", "it", "they")

# The log-odds that an antecedent with this feature is the right one.
_CUES = {
    "same word": 1.0,
    "mentioned again since": -1.5,  # The answer should be the nearest mention.
    "passes over a match": -1.0,
    "disagrees": -1.5,
    "fragment": -0.5,
    "overlaps": -1.5,
    "comes later": -2.0,
    "split": -0.5,
    "other number": -1.0,
    "shares a word": 0.5,
}
_PER_DOUBLING = -0.4  # Of the distance from a pronoun or a property to its antecedent.


def _classes(form: str, history: int, predicate: bool) -> dict[str, float]:
    old = _OLD[form][history]
    empty = (1 - old) * _NON_REFERRING.get(form, 0.02)
    is_property = 0.4 if predicate and form not in PRONOUN_FORMS else 0.01
    new, old, empty = (round(share * (1 - is_property), 4) for share in (1 - old - empty, old, empty))
    return dict(zip(CLASSES, (new, old, is_property, empty), strict=True))


_CLASSES = {
    (form, history, predicate): _classes(form, history, predicate)
    for form in _OLD
    for history in range(len(_HISTORY))
    for predicate in (False, True)
}


def markable_prior(source: Source, key: str) -> Prior:
    if "mentions" not in source.derived:
        source.derived["mentions"] = mentions(passage(source), source.language)
    text: Mapping[str, Mention] = source.derived["mentions"]
    own = text[mention_name(key)]
    history = 2 if own.repeated else 1 if own.previous else 0
    features = [f"head:{own.word}", f"first:{own.first}", f"before:{own.before}"]
    if own.form not in PRONOUN_FORMS:
        length = min((own.markable.end - own.markable.start - 1).bit_length(), 3)
        features += [_HISTORY[history], f"length:{length}"]
        if own.previous:
            features.append(f"match at:{_doublings(own, own.previous) // 2}")
    if own.predicate:
        features.append("predicate")
    classes = _CLASSES[own.form, history, own.predicate]
    return Prior(
        f"{own.form}, {_HISTORY[history]}", classes, partial(_cue, text, own), tuple(features), own.form
    )


def _doublings(own: Mention, other: Mention) -> int:
    return min(abs(own.position - other.position).bit_length(), 7)


def _cue(text: Mapping[str, Mention], own: Mention, answer: str) -> Cue:
    link = parse(answer)
    if link is None or not link.antecedents or not all(name in text for name in link.antecedents):
        return Cue(-3.0, ("impossible",))
    other = max((text[name] for name in link.antecedents), key=lambda each: each.position)
    pronoun, same = own.form in PRONOUN_FORMS, own.word == other.word
    split = len(link.antecedents) > 1
    holds = {
        "same word": same,
        "mentioned again since": other.following and other.following.position < own.position,
        "passes over a match": not same and own.previous and own.previous.position > other.position,
        "disagrees": not same and own.word in _THIRD_PERSON and other.word in _THIRD_PERSON,
        "fragment": other.fragment,
        "overlaps": other.markable.start < own.markable.end and own.markable.start < other.markable.end,
        "comes later": other.markable.start >= own.markable.end,
        "split": split,
        "other number": {own.plural, True if split else other.plural} == {True, False},
        "shares a word": not same and not own.content.isdisjoint(other.content),
    }
    found = [name for name, true in holds.items() if true]
    doublings = _doublings(own, other)
    odds = sum(_CUES[name] for name in found)
    if pronoun or link.relation == "PR":
        odds += _PER_DOUBLING * (doublings - 2)
    role = "property" if link.relation == "PR" else "pronoun" if pronoun else "noun"
    found += [f"at:{doublings}", "to pronoun" if other.form in PRONOUN_FORMS else "to noun"]
    return Cue(odds, tuple([f"{role} {name}" for name in found]))
