"""The validation paper's Table 2 on the Phrase Detectives files, beside the figures that it prints.

python -m benchmarks.paper_table [--decisions 1000000]
"""

import argparse
import os
import random
import time
from collections.abc import Iterable
from pathlib import Path

from annotation.kinds import KINDS
from crowdgame.formats import masxml
from crowdgame.formats.records import DocumentRecord, ReadOptions
from validation.evaluation import GoldItem, evaluate, tables
from validation.evidence import Decision, Evidence
from validation.tables import Table, figure

GOLD_EXPERT = "e2"
# Agreement and cost on G1, from Tables 2 and 4 of Chamberlain, Kruschwitz and Poesio (2018).
PRINTED = {
    "A+Va-Vd": (86.6, 20.3),
    "A8": (78.5, 8.0),
    "A8+Va-Vd": (86.0, 14.8),
    "A8+Va": (85.3, 10.9),
    "A6+Va": (84.1, 8.7),
    "A6+Va filtered": (88.9, 7.1),
    "A+Va-Vd filtered": (88.5, None),
}


def game_items(paths: Iterable[Path]) -> list[GoldItem]:
    kind, players, items = KINDS["anaphora"], dict[str, int](), []
    records = (record for path in sorted(paths) for record in masxml.read(path, ReadOptions(kind.name)))
    for item in (item for record in records if isinstance(record, DocumentRecord) for item in record.items):
        decisions = [
            Decision(
                players.setdefault(each.player, len(players)),
                kind.recorded(each.answer).canonical,
                each.validation,
                each.agree,
                each.seconds,
            )
            for each in sorted(item.decisions, key=lambda each: each.at.timestamp() if each.at else 0)
        ]
        experts = {
            each.reviewer: kind.recorded(each.answer).canonical for each in item.reviews if each.verdict
        }
        gold = [experts[GOLD_EXPERT]] if GOLD_EXPERT in experts else []
        items.append(GoldItem(Evidence(decisions), gold, experts))
    return items


def time_simulated(total: int, per_item: int) -> float:
    rng, answers = random.Random(0), ["DN", "DN", "DO(ne1)", "DO(ne1)", "DO(ne2)", "NR"]
    items = [
        GoldItem(
            Evidence(
                [
                    Decision(
                        rng.randrange(500), rng.choice(answers), n >= 8, rng.random() < 0.6, rng.randrange(30)
                    )
                    for n in range(per_item)
                ]
            ),
            ["DN"],
            {"expert": "DN"},
        )
        for _ in range(total // per_item)
    ]
    start = time.process_time()
    evaluate(items, KINDS["anaphora"])
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=0, help="also time so many simulated decisions")
    total = parser.parse_args().decisions
    game = Path(os.environ.get("CROWDGAME_TEST_DATA", "../shared/data")) / "phrase-detectives" / "game"
    g1, g2 = (
        evaluate(game_items(game.glob(name)), KINDS["anaphora"]) for name in ("grimm*.xml", "aesop*.xml")
    )
    if not g1.items:
        parser.error(f"No game files in {game}; set CROWDGAME_TEST_DATA.")
    rows = [
        (
            each.rule,
            figure(each.agreement, 1),
            figure(PRINTED[each.rule][0], 1),
            figure(each.cost),
            figure(PRINTED[each.rule][1], 1),
        )
        for each in g1.rules
    ]
    beside = Table(f"G1, {g1.items} markables", ("Rule", "Agreement", "Paper", "Cost", "Paper"), rows)
    print(
        beside,
        *tables(g1)[:-2],
        "G2 (the paper: experts 89.4%, e2 96.8%, e18 93.1%)",
        *tables(g2)[-2:],
        sep="\n\n",
    )
    for per_item in (20, 5) if total else ():
        print(f"{total:,} decisions, {per_item} an item: {time_simulated(total, per_item):.1f} s of CPU")


if __name__ == "__main__":
    main()
