"""Coreference chains from answers."""

from collections.abc import Mapping, Sequence

from annotation.kinds.anaphora.answers import Link, mention_name, parse


def settled(answers: Sequence[str]) -> Link | None:
    """An item's one well-formed answer; None for a tie or no answer."""
    link = parse(answers[0]) if len(answers) == 1 else None
    return link if link and link.well_formed else None


def chains(answers: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Group a document's markables by entity, keeping the order of `answers`. Singletons are included.

    Only a DO link to a single antecedent joins two markables. A markable is a mention if it may refer (it
    has an answer, even a tied one, that is DN or DO) or if a mention names it as antecedent. So one that is
    NR, PR or unanswered appears only where somebody refers back to it. Pass every markable of the document,
    with no answers for those that have none: a link to a markable that is not listed is ignored.
    """
    keys = {mention_name(key): key for key in answers}
    parents = {key: key for key, tied in answers.items() if any(a.startswith(("DN", "DO")) for a in tied)}

    def root(key: str) -> str:
        parents.setdefault(key, key)
        while parents[key] != key:
            parents[key] = parents[parents[key]]
            key = parents[key]
        return key

    for key, tied in answers.items():
        if (link := settled(tied)) and link.relation == "DO":
            roots = [root(keys[name]) for name in link.antecedents if name in keys]
            if roots and len(link.antecedents) == 1:
                parents[root(key)] = roots[0]
    groups: dict[str, list[str]] = {}
    for key in answers:
        if key in parents:
            groups.setdefault(root(key), []).append(key)
    return list(groups.values())
