"""What other policies would have made of a project's recorded decisions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import BinaryIO

from crowdgame.exports.corpus import ExportOptions, corpus_of
from crowdgame.exports.judging import result_record
from crowdgame.formats import registry
from crowdgame.formats.records import ResultRecord
from crowdgame.problems import Problem
from reputation import whatif
from validation.cases import Case, all_cases
from validation.game import Game
from validation.policy import PRESETS


def _recorded(game: Game) -> list[Case]:
    cases = [case for case in all_cases(game) if case.item.playable and case.evidence.decisions]
    if not cases:
        raise Problem("The project has no recorded decisions to replay.")
    return cases


def replay(
    game: Game, preset: str, confidence: float | None = None, output: BinaryIO | None = None
) -> whatif.Summary:
    """Replay a preset, and write each item's result as CSV if asked. Gold only scores the outcome."""
    policy = PRESETS[preset]
    if policy.adaptive and game.kind.many_answers:
        raise Problem("Adaptive stopping needs a kind in which each item has one true answer.")
    if confidence is not None and not (policy.adaptive and 0.5 <= confidence < 1):
        raise Problem("A confidence is for the adaptive policy, and runs from 0.5 to just under 1.")
    # What counts as too fast is a fact about the project's items, not about a preset.
    own = {"min_seconds": game.project.min_seconds, "confidence": confidence}
    policy = replace(policy, **{name: value for name, value in own.items() if value is not None})  # type: ignore[arg-type]
    cases = _recorded(game)
    gold = [case.item.gold for case in cases]
    replayed = whatif.what_if([case.evidence for case in cases], game.kind, game.project.labels, policy, gold)
    if output:
        results = {
            case.item.id: replace(result_record(each.outcome, {}), decisions=each.decisions)
            for case, each in zip(cases, replayed.results, strict=True)
        }
        corpus = corpus_of(
            game, ExportOptions(), False, lambda case: results.get(case.item.id) or ResultRecord()
        )
        registry.writers(game.kind.name)["csv"].write(corpus, output)
    return replayed.summary


def curve(game: Game, progress: Callable[[str], object] = str) -> Iterator[whatif.Point]:
    cases = _recorded(game)
    gold = [case.item.gold for case in cases]
    evidence, project = [case.evidence for case in cases], game.project
    points = whatif.curve(evidence, game.kind, project.labels, gold, min_seconds=project.min_seconds)
    for count, point in enumerate(points, 1):
        progress(f"Replayed {count} policies")
        yield point
