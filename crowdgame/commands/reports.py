"""`evaluate`, `replay` and `usefulness`."""

from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict

from crowdgame import projects
from crowdgame.commands.console import destination, print_json, progress, say
from crowdgame.problems import Problem
from crowdgame.reports import evaluation, replaying
from crowdgame.reports.charts import what_if_chart
from crowdgame.work.pending import catch_up
from validation.game import Game, game_of
from validation.tables import Table, figure


def _current_game(arguments: Namespace) -> Game:
    project = projects.find(arguments.project)
    with progress() as show:
        catch_up(project.pk, progress=show)
    return game_of(project.pk)


def evaluate(arguments: Namespace) -> None:
    game = _current_game(arguments)
    if not arguments.json:
        print(*evaluation.tables(game), sep="\n\n")
    elif rules := evaluation.evaluate(game).rules:
        print_json([rule.as_json() for rule in rules])
    else:
        raise Problem("No item has both decisions and a gold answer. Review some items first.")


def replay(arguments: Namespace) -> None:
    game = _current_game(arguments)
    with destination(arguments.output) if arguments.output else nullcontext() as output:
        summary = replaying.replay(game, arguments.policy, arguments.confidence, output)
    if arguments.chart:
        with destination(arguments.chart) as stream, progress() as show:
            stream.write(what_if_chart([asdict(point) for point in replaying.curve(game, show)]).encode())
    if arguments.json:
        print_json({"policy": arguments.policy, "agreement": summary.quality} | asdict(summary))
        return
    measures = (summary.quality, summary.noise, summary.cost, summary.speed_mean, summary.speed_median)
    header = ("Quality %", "Noise", "Cost", "Speed, mean s", "Speed, median s")
    note = f"Over {summary.items:,} items. Quality is agreement with {summary.reference}; cost is every decision taken."
    print(Table(f"Replay of the {arguments.policy} policy", header, [list(map(figure, measures))], note))


def usefulness(arguments: Namespace) -> None:
    from crowdgame.reports import usefulness as report

    collection = report.collection_of(_current_game(arguments))
    if arguments.chart:
        with destination(arguments.chart) as stream:
            stream.write(report.chart(collection).encode())
    if not arguments.json:
        print(*report.tables(collection), sep="\n\n")
        return
    compared = report.comparison(collection)
    if not compared.scores:
        say([compared.note])
    print_json(compared.as_json())
