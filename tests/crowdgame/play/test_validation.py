import pytest

from annotation.models import Annotation, Interpretation
from crowdgame.play import moderation
from crowdgame.projects import configure
from crowdgame.work.pending import catch_up
from reputation.standings import set_override
from tests.projects import Bot, choice_project, crowd, result, tagging_project
from validation.reviews import review

pytestmark = pytest.mark.django_db


def vote_for(answer):
    return lambda task: {"agree": task["interpretation"] == answer}


def test_six_who_agree_close_an_item_with_no_validation():
    project = choice_project(1)
    crowd(project, *"AAAAA")
    assert result(project).state == "provisional"
    crowd(project, "A")
    assert (result(project).state, result(project).confidence) == ("closed", 1)
    assert Bot(project).next() is None


def test_validation_waits_until_annotation_has_closed():
    project = choice_project(1)
    first, *_ = crowd(project, *"AAAAB")
    assert first.next() is None
    crowd(project, "B")
    assert first.next()["mode"] == "validate"


def test_four_validations_for_each_interpretation_can_overturn_the_majority():
    project = choice_project(1)
    crowd(project, *"AAAABB")[-1].play(vote_for("B"))
    played = [len(Bot(project).play(vote_for("B"))) for _ in range(5)]
    assert played == [2, 2, 2, 1, 0]
    scores = dict(Interpretation.objects.values_list("answer", "score")) if result(project) else {}
    assert scores == {"A": 4 - 4, "B": 2 + 4}
    assert (result(project).answers, result(project).state, result(project).decisions) == (
        ["B"],
        "closed",
        14,
    )


def test_nobody_validates_their_own_interpretation():
    project = choice_project(1)
    bots = crowd(project, *"AAAABB")
    assert [task["interpretation"] for task in bots[-1].play(vote_for("B"))] == ["A"]
    assert [task["interpretation"] for task in bots[0].play(vote_for("A"))] == ["B"]


def test_somebody_who_has_seen_an_answer_is_not_asked_to_annotate_when_the_item_reopens():
    project = choice_project(1)
    bots = crowd(project, *"AAAABB")
    validator = Bot(project)
    validator.play(vote_for("A"))
    set_override(bots[0].player, "exclude")
    catch_up(project.pk)
    assert validator.next() is None
    assert Bot(project).next()["mode"] == "annotate"


def test_a_prompted_answer_is_stored_but_is_never_one_of_the_six():
    project = choice_project(1)
    crowd(project, *"AAAABB")
    Bot(project).send(agree=False, answer="C")
    assert Annotation.objects.get(prompted=True).interpretation.answer == "C"
    assert result(project).decisions == 7
    assert Interpretation.objects.get(answer="C").annotations == 0


def test_the_optimised_preset_does_not_subtract_disagreements():
    project = choice_project(1, policy="optimised")
    crowd(project, *"AAAABB")
    Bot(project).play(lambda task: {"agree": False})
    catch_up(project.pk)
    assert dict(Interpretation.objects.values_list("answer", "score")) == {"A": 4, "B": 2}


def test_a_tie_stays_a_tie_until_an_expert_reviews_it(admin_user):
    project = choice_project(1, quota=2, validations=0)
    crowd(project, "B", "A")
    assert (result(project).state, result(project).answers) == ("ambiguous", ["A", "B"])
    review(project.items.get(), admin_user, "C")
    assert (result(project).state, result(project).answers) == ("reviewed", ["C"])


def test_a_decision_faster_than_the_time_filter_is_kept_but_leaves_its_place_open():
    project = choice_project(1, quota=1, min_seconds=60)
    crowd(project, "A")
    assert (Annotation.objects.count(), result(project).decisions) == (1, 0)
    assert Bot(project).next()


def test_items_advance_at_once_when_the_quota_drops_below_what_they_hold():
    project = choice_project(1)
    crowd(project, *"AAAB")
    configure(project, {"quota": 3})
    assert (result(project).state, result(project).decisions) == ("closed", 3)
    assert Bot(project).next() is None


def test_with_only_three_players_the_result_is_provisional_and_says_how_many_more_it_needs():
    project = choice_project(1)
    crowd(project, *"AAB")
    assert (result(project).state, result(project).answers, result(project).wanted) == (
        "provisional",
        ["A"],
        3,
    )


def test_excluding_a_player_reopens_the_items_they_closed_and_reinstating_undoes_it():
    project = choice_project(1)
    bots = crowd(project, *"AAAAAA")
    set_override(bots[0].player, "exclude")
    assert (result(project).state, result(project).decisions) == ("provisional", 5)
    assert bots[0].next() is None
    assert bots[0].reply["reason"] == "excluded"
    set_override(bots[0].player, "reinstate")
    assert (result(project).state, result(project).decisions) == ("closed", 6)


def test_the_quota_of_an_artwork_counts_players_and_only_doubtful_tags_are_validated():
    project = tagging_project(quota=2)
    crowd(project, ["Boat", "sea", "gull"], ["boat ", "fog"])[1].play(lambda task: {"skip": True})
    shown = [task["interpretation"] for task in Bot(project).play(vote_for("sea"))]
    assert sorted(shown) == ["fog", "gull", "sea"]
    Bot(project).play(vote_for("sea"))
    assert (result(project).answers, result(project).state) == (["boat", "sea"], "closed")
    assert Interpretation.objects.get(answer="fog").state == "rejected"


def test_a_blocked_or_reported_tag_reaches_nobody_until_staff_clear_it():
    project = tagging_project(quota=1, blocklist="rotter")
    crowd(project, ["R0tters", "cad"])
    reporter = Bot(project)
    assert reporter.next()["interpretation"] == "cad"
    moderation.report_answer(reporter.id, reporter.task["id"])
    assert reporter.send(skip=True)["task"] is None
    catch_up(project.pk)
    assert Bot(project).next() is None
    moderation.moderate(Interpretation.objects.get(moderation="blocked"), "cleared")
    catch_up(project.pk)
    assert Bot(project).next()["interpretation"] == "r0tters"
