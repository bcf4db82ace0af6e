"""An evaluation as tables."""

from collections.abc import Iterable

from validation.evaluation.measure import RuleResult
from validation.evaluation.report import COVERAGE, Evaluation
from validation.tables import Table, figure

_MEASURES = (
    "Items",
    "Agreement",
    "Kappa",
    "Noise (sd)",
    "Cost (sd)",
    "All work",
    "Speed (sd)",
    "Median speed",
)


def tables(evaluation: Evaluation) -> list[Table]:
    if not evaluation.items:
        return [
            Table("Agreement with the gold", note="No item has a gold answer yet. Review some items first.")
        ]
    return [
        Table(
            "Agreement with the gold, by rule",
            ("Rule", *_MEASURES),
            _rows((each.rule, each) for each in evaluation.rules),
            "Per item: noise is wrong interpretations, cost is decisions counted, speed is their seconds. "
            "All work adds the disagreements and filtered decisions that the rule collects and ignores. "
            f"Players dropped by the filter: {len(evaluation.spammers)}.",
        ),
        _work(evaluation),
        Table(
            "Differences between rules",
            ("Rule", "Against", "Points", "z", "p"),
            [
                (
                    t.first,
                    t.second,
                    figure(t.difference, 1),
                    figure(t.z),
                    figure(t.p, 3) if t.p >= 0.001 else "<0.001",
                )
                for t in evaluation.z_tests
            ],
            "Two-sided z-tests of two proportions.",
        ),
        Table(
            "Agreement by number of annotators",
            ("Annotators", "Agreement", "Items with so many"),
            [(str(s.annotators), figure(s.agreement, 1, "%"), str(s.items)) for s in evaluation.crowd_sizes],
            "" if evaluation.crowd_sizes else "No item with gold has an annotation.",
        ),
        _until_gold(evaluation),
        Table(
            "Agreement between experts",
            ("Expert", "Against", "Items", "Agreement", "Kappa"),
            [
                (pair.first, pair.second, str(pair.items), figure(pair.agreement, 1, "%"), figure(pair.kappa))
                for pair in evaluation.expert_pairs
            ],
            "" if evaluation.expert_pairs else "No item has a favoured answer from two experts.",
        ),
        Table(
            "Agreement of A+Va-Vd with each expert",
            ("Expert", *_MEASURES),
            _rows(evaluation.by_expert.items()),
            "" if evaluation.by_expert else "No item has a favoured answer from a named expert.",
        ),
    ]


def _rows(results: Iterable[tuple[str, RuleResult]]) -> list[tuple[str, ...]]:
    return [
        (
            name,
            str(each.items),
            figure(each.agreement, 1, "%"),
            figure(each.kappa),
            f"{each.noise:.2f} ({each.noise_sd:.1f})",
            f"{each.cost:.2f} ({each.cost_sd:.1f})",
            figure(each.work),
            figure(each.speed_mean, 1, f" ({figure(each.speed_sd, 1)})"),
            figure(each.speed_median, 0),
        )
        for name, each in results
    ]


def _work(evaluation: Evaluation) -> Table:
    work = evaluation.work
    totals = {
        "Annotations": work.annotations,
        "Answers given after disagreeing": work.prompted,
        "Agreements": work.agreements,
        "Disagreements": work.disagreements,
        "All decisions": work.decisions,
        "Seconds": work.seconds,
    }
    rows = [(name, f"{total:,.0f}", figure(total / evaluation.items)) for name, total in totals.items()]
    return Table("All work done on the items with gold", ("Work", "Total", "Per item"), rows)


def _until_gold(evaluation: Evaluation) -> Table:
    title, until = "Annotations until the gold appears", evaluation.until_gold
    if until is None:
        return Table(title, note="No player has proposed a gold answer.")
    return Table(
        title,
        ("Items", "Never proposed", "Mean", "sd", "Mean + 2 sd", f"Enough for {COVERAGE:.1%}"),
        [
            (
                str(until.items),
                str(until.never),
                figure(until.mean),
                figure(until.sd),
                figure(until.mean + 2 * until.sd, 1),
                str(until.enough),
            )
        ],
    )
