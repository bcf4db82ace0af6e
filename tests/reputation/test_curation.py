import csv
import io
import random

import pytest

from annotation.models import Interpretation
from crowdgame.exports.service import export
from crowdgame.formats.records import DecisionRecord, DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.work import tasks
from crowdgame.work.pending import catch_up
from reputation import curation
from reputation.collection import load_collection
from reputation.models import Forecast, Prediction
from reputation.standings import topic_opinions
from tests.projects import Bot, crowd, new_project, result, tagging_project
from validation.game import game_of
from validation.reviews import review

pytestmark = pytest.mark.django_db

GOOD = "boat sea horse tree church river bridge cloud flower dog".split()
BAD = "xqzt asdf lol ugh zzzz qwer".split()


def exported(project):
    export(project, "csv", stream := io.BytesIO())
    return list(csv.DictReader(io.StringIO(stream.getvalue().decode())))


def museum(reviewed=25, unreviewed=3):
    dice, artworks = random.Random(0), []
    for n in range(reviewed + unreviewed):
        good, bad = dice.sample(GOOD, 3), dice.choice(BAD)
        item = ItemRecord(str(n), decisions=[DecisionRecord(name, tag) for name in "ab" for tag in good])
        item.decisions.append(DecisionRecord("careless", bad))
        item.reviews = [ReviewRecord("model", tag, tag != bad) for tag in (*good, bad) if n < reviewed]
        artworks.append(DocumentRecord(str(n), title=f"Artwork {n}", items=[item]))
    return new_project("tagging", artworks)


def test_plurals_count_as_one_tag_and_the_typed_form_is_kept():
    project = tagging_project(quota=2)
    crowd(project, ["Boats", "lighthuose"], ["boat"])
    assert result(project).answers == ["boat"]
    assert project.annotation_set.filter(typed="Boats").exists()
    assert Interpretation.objects.get(answer="lighthuose").suggestion == "lighthouse"


def test_nobody_validates_the_singular_of_their_own_tag():
    project = tagging_project(quota=2, accept_score=3)
    first, second = crowd(project, ["boats"], ["boat"])
    second.play(lambda task: {"skip": True})
    catch_up(project.pk)
    assert first.next() is None
    assert Bot(project).next()["interpretation"] == "boat"


def test_reviews_resolve_by_majority_a_tie_is_useful_and_reputation_follows_by_topic(django_user_model):
    project = tagging_project()
    (bot,) = crowd(project, ["dog", "cat", "boat"])
    for number, verdicts in enumerate([(True, True, False), (False, False, False), (None, False, None)]):
        reviewer = django_user_model.objects.create_user(f"reviewer{number}")
        for tag, verdict in zip(("dog", "cat", "boat"), verdicts, strict=True):
            if verdict is not None:
                review(project.items.get(), reviewer, tag, verdict)
    assert result(project).answers == ["dog"]
    standing = bot.player.standing
    assert standing.opinion.expected == pytest.approx((1 + 1) / (3 + 2))
    assert topic_opinions(standing.counts)["animals"].expected == pytest.approx(0.5)


def test_with_too_few_reviews_nothing_is_predicted_and_the_forecast_says_why():
    museum(reviewed=1)
    assert not Prediction.objects.exists()
    assert "review" in Forecast.objects.get().note


def test_workers_predict_for_a_new_tag_and_the_queue_puts_doubtful_tags_first():
    project = museum()
    Forecast.objects.update(at=0)
    Bot(project).send(answer=["blorp"])
    tasks.sweep_quick()
    tasks.sweep_slow()
    assert Prediction.objects.get(interpretation__answer="blorp").usefulness < 0.5
    assert {tag.answer for tag in curation.review_queue(project)[:4]} <= {*BAD, "blorp"}


def test_tags_accepted_in_bulk_are_not_called_reviewed_and_never_train_the_model(admin_user):
    project = museum()
    learnt_from = load_collection(game_of(project.pk), as_recorded=False)[0].verdicts
    assert curation.bulk_accept(project, admin_user, 0.9999) == 0
    assert curation.bulk_accept(project, admin_user, 0.9) == 9
    catch_up(project.pk)
    in_bulk = [row for row in exported(project) if row["state"] == "accepted_in_bulk"]
    assert [(row["answer"] in GOOD, row["reviewed_verdict"]) for row in in_bulk] == [(True, "")] * 9
    assert load_collection(game_of(project.pk), as_recorded=False)[0].verdicts == learnt_from

    item = project.items.get(key=in_bulk[0]["item"])
    review(item, admin_user, in_bulk[0]["answer"], False)
    assert in_bulk[0]["answer"] not in result(project, item.key).answers


def test_a_tag_gets_the_address_of_its_term_whether_that_is_singular_or_plural():
    project = tagging_project()
    crowd(project, ["dog", "Sea", "mist"])
    curation.set_terms(project, [("Dogs", "http://example.org/1"), ("sea", "http://example.org/2")])
    tasks.sweep_quick()
    tasks.sweep_slow()
    assert {row["answer"]: row["term_uri"][-1:] for row in exported(project)} == {
        "dog": "1",
        "sea": "2",
        "mist": "",
    }
