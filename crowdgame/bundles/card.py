"""The data card: what a bundle holds and how it was made, in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from annotation.kinds import KINDS
from crowdgame.bundles import layout
from crowdgame.bundles.layout import Line
from crowdgame.formats.wording import counted
from validation.tables import figure

_LEVELS = {
    "answers": "Annotators, on an item's answer",
    "classes": "Annotators, on the class of answer",
    "validations": "Validators, on one interpretation",
}
_ANSWERS = {
    "best": "A review overrides the crowd.",
    "crowd": "Results are the crowd's alone: reviews override nothing.",
    "gold": "Only reviewed answers are given.",
}
_FILES = {
    layout.TABLE: "The results as a table, rounded, without hidden items",
    layout.RESULTS: "Each item's result, with every interpretation and its support",
    layout.DOCUMENTS: "The documents and their items",
    layout.DECISIONS: "Every annotation and validation, counted or not",
    layout.REVIEWS: "Reviewers' verdicts",
    layout.PLAYERS: "Each pseudonym, and whether it is excluded or simulated",
    layout.POLICY: "The rules that turn decisions into results",
    layout.MODEL: "The fitted parameters of the reliability model",
    layout.AGREEMENT: "The agreement figures above, unrounded",
}


def _text(value: object) -> str:
    """Users' text, which stays text."""
    return re.sub(r"([\\`*_\[\]<>|#&~!])", r"\\\1", " ".join(str(value).split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))


def data_card(manifest: Line, rules: Line, agreement: Line, instructions: str) -> str:
    return "\n\n".join(filter(None, _paragraphs(manifest, rules, agreement, instructions))) + "\n"


def _paragraphs(manifest: Line, rules: Line, agreement: Line, instructions: str) -> Iterator[str]:
    project, counts = manifest["project"], manifest["counts"]
    yield f"# Data card: {_text(project['name'])}"
    yield project["description"] and f"About: {_text(project['description'])}"
    facts = {
        "Task": KINDS[rules["kind"]].title,
        "Labels": ", ".join(rules["labels"]),
        "Language": rules["language"],
        "Licence of the players' answers": project["licence"],
        "Exported": f"{manifest['created']} by crowdgame {manifest['crowdgame']}",
        "State of the project": project["state"],
    }
    yield "\n".join(f"- {name}: {_text(value)}" for name, value in facts.items() if value)

    yield "## Contents"
    yield _table(
        ("What", "Count"),
        ((name.replace("_", " ").capitalize(), f"{n:,}") for name, n in counts.items() if n),
    )
    yield "Results of the items that the crowd was asked about:"
    yield _table(("State", "Items"), ((state, f"{n:,}") for state, n in manifest["states"].items()))

    yield "## How results were decided"
    yield f"The `{rules['preset']}` preset, with these values. {_ANSWERS[rules['answers']]}"
    yield _table(("Setting", "Value"), ((f"`{name}`", value) for name, value in rules["policy"].items()))
    if floor := rules["min_confidence"]:
        yield f"Answers with a confidence below {floor} are left out."

    yield "## Agreement"
    rows = [(_LEVELS[name], each) for name, each in agreement["between_players"].items()]
    rows.append(("The crowd's result and the reviews", agreement["crowd_with_reviews"]))
    yield _table(
        ("Between", "Units", "Raw agreement", "Krippendorff's α", "κ"),
        (
            (name, f"{each['units']:,}", *(figure(each.get(key), 3) for key in ("raw", "alpha", "kappa")))
            for name, each in rows
        ),
    )
    yield (
        "κ is Fleiss' between players and Cohen's against the reviews. A dash means that a figure is undefined."
        " Where one label is far the commonest, α and κ are low even if raw agreement is high: read them together."
    )

    yield "## Limits"
    yield "\n".join(f"- {line}" for line in _limits(manifest, rules))

    yield "## Files"
    yield _table(
        ("File", "Holds"), ((f"`{name}`", text) for name, text in _FILES.items() if name in manifest["files"])
    )
    yield "`crowdgame verify BUNDLE.zip` recomputes every result and agreement figure from these files alone."
    if instructions.strip():
        yield "## Instructions that players were given"
        yield "\n".join(f"    {line}" for line in instructions.splitlines())


def _limits(manifest: Line, rules: Line) -> Iterator[str]:
    counts, states = manifest["counts"], manifest["states"]
    if simulated := counts["simulated_players"]:
        yield f"{simulated:,} of the {counted(counts['players'], 'player')} were simulated, not people."
    if unfinished := states.get("provisional", 0) + states.get("unanswered", 0):
        yield f"The crowd had not finished {counted(unfinished, 'item')}."
    if rules["policy"]["scoring"] == "model":
        yield "Adaptive stopping gives hard items more annotations, which lowers agreement between players."
    else:
        yield "Confidence is a share of the crowd's support, not a calibrated probability."
    if bulk := counts["accepted_in_bulk"]:
        yield f"A model's word alone accepted {counted(bulk, 'tag')}. They count in no agreement figure."
    if counts["reviews"]:
        yield "Reviewed items need not be a random sample, so agreement with them may not hold for the rest."
    yield "Players and reviewers appear under pseudonyms. Answers, explanations and times are as they were given."
    if manifest["profiles"]:
        yield f"`{layout.PLAYERS}` holds players' questionnaire answers, which may identify them."
    yield "Documents and pictures keep the rights of their sources."
