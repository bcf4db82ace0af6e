"""Replay the Phrase Detectives files with their gold removed, and score the results against it.

python -m benchmarks.replay_g1 [--curve]
"""

import argparse
import os
import random
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from annotation.kinds import KINDS
from annotation.kinds.base import Source
from benchmarks.simulated import Task, honest, played
from crowdgame.formats import masxml
from crowdgame.formats.records import DocumentRecord, ReadOptions
from reputation.whatif import CONFIDENCES, Summary, curve, summarise, what_if
from validation.evidence import Decision, Evidence
from validation.policy import PRESETS
from validation.tables import Table, figure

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


def mostly_new(texts: Sequence[Markable]) -> list[Markable]:
    """A simulated crowd with no spammer, on real markables thinned until four in five are DN."""
    rng = random.Random(0)
    new = [each for each in texts if each.gold == ["DN"]]
    kept = new + rng.sample([each for each in texts if each.gold and each.gold != ["DN"]], len(new) // 4)
    rng.shuffle(kept)
    tasks = []
    for each in kept:
        recorded = {d.answer for d in each.evidence.decisions if KIND.well_formed(d.answer)}
        tasks.append(Task(each.gold[0], sorted(recorded | {"DN", "NR"}), each.evidence.prior))
    crowd = [honest(rng.uniform(0.65, 0.95)) for _ in range(20)]
    return [each._replace(evidence=item) for each, item in zip(kept, played(tasks, crowd), strict=True)]


def row(name: str, summary: Summary) -> tuple[str, ...]:
    figures = (summary.quality, summary.cost, summary.noise, summary.speed_mean)
    return (name, str(summary.items), *map(figure, figures), figure(summary.calibration_error, 3))


def rows(name: str, texts: Sequence[Markable], whole_curve: bool) -> Iterator[tuple[str, ...]]:
    items, gold = [each.evidence for each in texts], [each.gold for each in texts]
    start = time.process_time()
    replayed = what_if(items, KIND, (), PRESETS["adaptive"], gold)
    yield row(f"{name}: adaptive ({time.process_time() - start:.1f} s of CPU)", replayed.summary)
    for document in sorted({each.document for each in texts}) if name == "G1" else ():
        own = [each.gold if each.document == document else [] for each in texts]
        yield row(f"  {document}", summarise(replayed.results, KIND, own))
    for point in curve(items, KIND, (), gold, confidences=CONFIDENCES if whole_curve else ()):
        yield row(f"  {point.name} {point.confidence or ''}", point.summary)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--curve", action="store_true", help="also replay other confidences")
    whole_curve = parser.parse_args().curve
    game = Path(os.environ.get("CROWDGAME_TEST_DATA", "../shared/data")) / "phrase-detectives" / "game"
    g1, g2 = markables(game.glob("grimm*.xml")), markables(game.glob("aesop*.xml"))
    if not g1:
        parser.error(f"No game files in {game}; set CROWDGAME_TEST_DATA.")
    corpora = {"G1": g1, "G2": g2, "Simulated, 80% DN": mostly_new(g1)}
    header = ("Replay", "Items", "Agreement", "Cost", "Noise", "Seconds", "Calibration error")
    found = [each for name, texts in corpora.items() for each in rows(name, texts, whole_curve)]
    print(Table("Replays with no gold in the input", header, found))


if __name__ == "__main__":
    main()
