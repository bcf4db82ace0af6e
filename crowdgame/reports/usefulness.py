"""How well models tell a project's useful tags from the rest. Importing this loads scikit-learn and NLTK."""

from django.conf import settings

from crowdgame.problems import Problem
from crowdgame.reports.charts import Mark, Series, line_chart
from reputation.collection import load_collection
from reputation.usefulness.comparison import Comparison, compare
from reputation.usefulness.curve import review_curve
from reputation.usefulness.paper.study import paper_tables
from reputation.usefulness.records import Collection, NotEnoughData
from validation.game import Game
from validation.tables import Table


def collection_of(game: Game) -> Collection:
    if not game.kind.free_text:
        raise Problem(
            f"Usefulness is about tags, and “{game.project.slug}” is a project of the {game.kind.name} kind."
        )
    return load_collection(game, as_recorded=True)[0]


def comparison(collection: Collection) -> Comparison:
    return compare(collection, settings.WORDNET_FOLDER)


def tables(collection: Collection) -> list[Table]:
    return [comparison(collection).table(), *paper_tables(collection, settings.WORDNET_FOLDER)]


def chart(collection: Collection) -> str:
    try:
        points = review_curve(collection, settings.WORDNET_FOLDER)
    except NotEnoughData as error:
        raise Problem(str(error)) from error
    series = [
        Series("review queue", [Mark(100 * each.reviewed, 100 * each.queue) for each in points]),
        Series("random order", [Mark(100 * each.reviewed, 100 * each.random) for each in points]),
    ]
    return line_chart(
        "Bad tags found against tags reviewed", "Tags reviewed (%)", "Bad tags found (%)", series
    )
