import csv
import io

import pytest

from crowdgame.exports.corpus import ExportOptions
from crowdgame.exports.service import export
from crowdgame.formats.records import DecisionRecord, ReviewRecord
from crowdgame.play.joining import join_on_trial
from crowdgame.problems import Problem
from tests.projects import Bot, choice_project, crowd, new_project, rows

pytestmark = pytest.mark.django_db


def table(project, name="csv", **options):
    export(project, name, stream := io.BytesIO(), ExportOptions(**options))
    return list(csv.DictReader(io.StringIO(stream.getvalue().decode())))


@pytest.fixture
def project():
    """row0: three for A and two for B, whom two validators back. row1: all say A, an expert says B."""
    documents = rows(3)
    disputed, overruled = (document.items[0] for document in documents[:2])
    disputed.decisions = [DecisionRecord(f"w{n}", label) for n, label in enumerate("AAABB")]
    disputed.decisions += [DecisionRecord(name, "B", validation=True) for name in "xy"]
    overruled.decisions = [DecisionRecord(f"w{n}", "A") for n in range(6)]
    overruled.reviews = [ReviewRecord("model", "B")]
    return new_project("choice", documents)


@pytest.mark.parametrize(
    ("options", "answers"),
    [
        ({}, ["B", "B", ""]),
        ({"rule": "A"}, ["A", "B", ""]),
        ({"answers": "crowd"}, ["B", "A", ""]),
        ({"answers": "gold"}, ["", "B", ""]),
        ({"min_confidence": 4 / 7 + 0.01}, ["", "B", ""]),
        ({"min_confidence": 4 / 7 - 0.01}, ["B", "B", ""]),
    ],
)
def test_an_export_takes_a_rule_a_floor_and_gold_or_crowd_answers(project, options, answers):
    assert [row["answer"] for row in table(project, **options)] == answers


def test_the_model_can_score_a_project_that_did_not_use_it(project):
    first = table(project, rule="model", answers="crowd")[1]
    assert first["answer"] == "A"
    assert 0.5 < float(first["confidence"]) < 1


def test_results_are_current_even_if_no_worker_has_run():
    project = choice_project(1)
    crowd(project, "A", "A", "B")
    assert [(row["answer"], row["state"], row["decisions"]) for row in table(project)] == [
        ("A", "provisional", "3")
    ]


def test_players_go_by_pseudonyms_that_differ_between_projects(django_user_model):
    user = django_user_model.objects.create_user("ann")
    names = set()
    for slug in ("one", "two"):
        project = choice_project(slug=slug)
        Bot(project, user).send(answer="A")
        names |= {row["worker"] for row in table(project, "decisions")}
    assert len(names - {"ann"}) == 2


def test_a_requesters_trial_answers_are_in_no_export():
    project = choice_project(1)
    bot = Bot(project)
    bot.id = join_on_trial(project).pk
    bot.send(answer="A")
    assert (table(project, "decisions"), table(project)[0]["state"]) == ([], "unanswered")


def test_a_format_of_another_kind_is_refused_with_the_ones_that_fit(project):
    with pytest.raises(Problem, match="Formats: csv"):
        table(project, "conll")
