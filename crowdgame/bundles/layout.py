"""A bundle's files, and the lines in them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from annotation.kinds.base import Kind, Source
from crowdgame.formats.records import ResultRecord
from validation.evidence import Decision
from validation.verdicts import BULK, Judgement, resolve

NAME, FORMAT = "crowdgame release bundle", 1

MANIFEST, CARD = "manifest.json", "README.md"
POLICY, MODEL, AGREEMENT, TABLE = "policy.json", "model.npz", "agreement.json", "results.csv"
PLAYERS = "players.jsonl"
# These four list items in the same order, so a reader needs only one document in memory.
DOCUMENTS, DECISIONS, REVIEWS, RESULTS = (
    "documents.jsonl",
    "decisions.jsonl",
    "reviews.jsonl",
    "results.jsonl",
)

Line = dict[str, Any]


def source_of(document: Line, labels: list[str], language: str) -> Source:
    items = document["items"]
    return Source(
        document["title"],
        document["text"],
        document["data"],
        {item["item"]: item["data"] for item in items},
        frozenset(item["item"] for item in items if item["hidden"]),
        document["image"],
        labels,
        language,
    )


def decision_line(decision: Decision, player: str, given: str, turn: int | None) -> Line:
    return {
        "player": player,
        "mode": "validate" if decision.validation else "annotate",
        "answer": decision.answer,
        "given": given,
        "agree": decision.agree if decision.validation else None,
        "at": decision.at,
        "seconds": decision.seconds,
        "rating": decision.rating,
        "prompted": decision.prompted,
        "turn": turn,
    }


def decision_of(line: Line, players: Mapping[str, tuple[int, bool]]) -> Decision:
    """`players` gives each pseudonym's number in the model, and whether it is excluded."""
    number, excluded = players[line["player"]]
    validation = line["mode"] == "validate"
    return Decision(
        number,
        line["answer"],
        validation,
        line["agree"] if validation else True,
        line["seconds"],
        line["rating"],
        line["at"],
        line["prompted"],
        excluded,
        line["turn"],
    )


def verdicts_of(reviews: Sequence[Line], kind: Kind, bulk: bool) -> dict[str, bool]:
    """With or without the tags accepted in bulk, which nobody read."""
    judgements = [
        Judgement(line["precedence"], line["at"] or 0.0, number, line["answer"], line["verdict"])
        for number, line in enumerate(reviews)
        if line["verdict"] is not None and (bulk or line["precedence"] != BULK)
    ]
    return resolve(judgements, kind.many_answers)


def result_line(result: ResultRecord, kind: Kind, read: Collection[str]) -> Line:
    """`read` holds the answers that a person gave a verdict on."""
    return {
        "answers": list(result.answers),
        "confidence": float(result.confidence),
        "state": result.state,
        "decisions": result.decisions,
        "interpretations": [
            {
                "answer": each.answer,
                "annotations": each.annotations,
                "agreements": each.agreements,
                "disagreements": each.disagreements,
                "score": float(each.score),
                "probability": float(each.probability),
                "verdict": each.verdict,
            }
            | ({"state": each.state} if kind.many_answers else {})
            | (
                {"state": "accepted_in_bulk", "verdict": None}
                if each.verdict and each.answer not in read
                else {}
            )
            for each in result.interpretations
        ],
    }
