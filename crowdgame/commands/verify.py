"""`verify`, which checks a release bundle against its own decisions."""

from argparse import Namespace

from crowdgame.bundles.verification import ROUNDING, verify
from crowdgame.commands.console import progress
from crowdgame.formats.wording import counted
from crowdgame.problems import Problem


def run(arguments: Namespace) -> None:
    with progress() as show:
        report = verify(arguments.bundle, show)
    if report.different:
        found = f"{arguments.bundle.name} does not verify: {counted(report.different, 'difference')}."
        raise Problem("\n  ".join([found, *report.differences]))
    how = (
        f"match, {report.rounded:,} of them only to within {ROUNDING}" if report.rounded else "match exactly"
    )
    print(
        f"Recomputed {counted(report.items, 'result')} and the agreement figures"
        f" from {counted(report.decisions, 'decision')}. They {how}."
    )
