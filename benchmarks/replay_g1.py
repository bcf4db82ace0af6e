"""Replay the Phrase Detectives files with their gold removed, and score the results against it.

python -m benchmarks.replay_g1 [--curve]
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from annotation.kinds import KINDS
from annotation.kinds.base import Source
from crowdgame.formats import masxml
from crowdgame.formats.records import DocumentRecord, ReadOptions
from validation.evidence import Decision, Evidence

KIND = KINDS["anaphora"]
GOLD_EXPERT = "e2"


class Markable(NamedTuple):
    document: str
    source: Source
    key: str
    evidence: Evidence
    gold: list[str]


def markables(paths: Iterable[Path]) -> list[Markable]:
    """The markables that players can be given."""
    players, found = dict[str, int](), []
    records = (record for path in sorted(paths) for record in masxml.read(path, ReadOptions(KIND.name)))
    for document in (record for record in records if isinstance(record, DocumentRecord)):
        items = sorted(document.items, key=lambda item: KIND.rank(item.data))
        hidden = frozenset(item.key for item in items if item.hidden)
        source = Source(document.title, document.text, document.data, {i.key: i.data for i in items}, hidden)
        for item in (item for item in items if not item.hidden):
            decisions = [
                Decision(
                    players.setdefault(each.player, len(players)),
                    KIND.recorded(each.answer).canonical,
                    each.validation,
                    each.agree,
                    each.seconds,
                    each.rating,
                    each.at.timestamp() if each.at else None,
                )
                for each in item.decisions
            ]
            evidence = Evidence(
                sorted(decisions, key=lambda each: each.at or 0), KIND.prior(source, item.key)
            )
            gold = [each.answer for each in item.reviews if each.verdict and each.reviewer == GOLD_EXPERT]
            canonical = [KIND.recorded(answer).canonical for answer in gold]
            found.append(Markable(document.key, source, item.key, evidence, canonical))
    return found
