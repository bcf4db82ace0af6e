"""`crowdgame aggregate`, which needs no database and does not start Django."""

from argparse import Namespace
from contextlib import ExitStack

import orjson

from crowdgame.commands.console import destination, say
from crowdgame.formats.cells import write_rows
from crowdgame.formats.tabular.labels import read_labels
from crowdgame.problems import Problem
from validation.aggregate import aggregate


def run(arguments: Namespace) -> None:
    table = read_labels(arguments.file)
    rated = zip(table.workers, table.ratings or (), strict=False)
    ratings = {worker: rating for worker, rating in rated if rating is not None}
    try:
        result = aggregate(table.tasks, table.workers, table.labels, arguments.method, ratings)
    except ValueError as error:
        raise Problem(f"{arguments.file.name}: {error}") from error

    with ExitStack() as stack:
        paths = (arguments.workers, arguments.agreement)
        workers, agreement = (stack.enter_context(destination(path)) if path else None for path in paths)
        rows = ((each.task, "|".join(each.labels), round(each.confidence, 6)) for each in result.tasks)
        write_rows(stack.enter_context(destination(arguments.output)), ("task", "label", "confidence"), rows)
        if workers:
            reliability = ((worker, round(value, 6)) for worker, value in result.reliability.items())
            write_rows(workers, ("worker", "reliability"), reliability)
        if agreement:
            figures = {"alpha": result.alpha, "raw_agreement": result.agreement}
            agreement.write(orjson.dumps(figures, option=orjson.OPT_APPEND_NEWLINE))

    notices = list(table.notices)
    if result.repeats:
        notices.append(
            f"Repeated rows left out: {result.repeats:,}. Only a worker's first label for a task counts."
        )
    if ties := sum(each.label is None for each in result.tasks):
        notices.append(f"Tasks with a tie: {ties:,}. Their labels are joined with |.")
    say(notices)
