import pytest

from annotation.models import Annotation, Item
from crowdgame.work.pending import catch_up
from tests.projects import Bot, choice_project, load, rows, tagging_project
from validation.reviews import review

pytestmark = pytest.mark.django_db


def trained_project(training=4, count=3, **settings):
    return load(choice_project(count, **settings), rows(training, "lesson", lambda n: "A"), "training")


def test_a_project_with_no_training_items_has_no_gate():
    assert Bot(choice_project()).next()["training"] is False


def test_training_gives_feedback_and_real_items_unlock_at_half_right():
    bot = Bot(trained_project())
    feedback = [bot.send(answer=answer)["feedback"] for answer in "BBAA"]
    assert [each["correct"] for each in feedback] == [False, False, True, True]
    assert [each["passed"] for each in feedback] == [False, False, False, True]
    assert (feedback[0]["answer"], feedback[0]["explanation"], feedback[-1]["rating"]) == (
        "A",
        "Because.",
        50,
    )
    assert (bot.task["training"], bot.task["item"]["text"]) == (False, "row0")


def test_a_player_who_fails_gets_more_training_and_can_pass_later():
    bot = Bot(trained_project())
    for _ in range(4):
        bot.send(answer="B")
    retried = [bot.send(answer="A") for _ in range(4)]
    assert [reply["task"]["training"] for reply in retried] == [True, True, True, False]
    assert [reply["points"] for reply in retried] == [0] * 4  # They had been shown these answers.


def test_the_rating_is_stored_with_every_decision():
    bot = Bot(trained_project())
    for answer in "AAAB" + "C":
        bot.send(answer=answer)
    assert Annotation.objects.get(purpose="work").rating == 75


def controlled_project():
    return load(trained_project(count=60, control_every=4), rows(30, "check", lambda n: "A"), "control")


def test_control_items_come_in_short_runs_and_look_like_any_other():
    bot = Bot(controlled_project())
    tasks = bot.play(lambda task: "A", limit=25)[4:]
    pattern = "".join(task["item"]["text"][0] for task in tasks)
    assert "rcccr" in pattern
    assert "cccc" not in pattern
    assert len({(tuple(task), tuple(task["item"]), task["training"]) for task in tasks}) == 1
    while not bot.task["item"]["text"].startswith("check"):
        bot.send(answer="A")
    assert bot.send(answer="B")["feedback"] is None


def test_a_player_who_stops_trying_after_training_is_caught_by_control_items():
    project = controlled_project()
    bot = Bot(project)

    def careless(task):
        catch_up(project.pk)
        return "A" if task["training"] else "B"

    assert len(bot.play(careless)) < 25
    assert "control items" in bot.player.suspicion
    assert bot.reply["reason"] == "excluded"


def test_correcting_the_gold_rates_its_players_again(admin_user):
    project = trained_project()
    bot = Bot(project)
    for answer in "BAAA":
        bot.send(answer=answer)
    review(Item.objects.get(key="lesson0"), admin_user, "B")
    catch_up(project.pk)
    assert (bot.player.rating, bot.player.standing.points) == (100, 8)


@pytest.mark.parametrize(
    ("gold", "typed", "right"),
    [
        ("dog", "Dogs", True),
        ("lilies", "lily", True),
        ("old woman", "old women", True),
        ("dog", "dot", False),
    ],
)
def test_a_training_tag_is_right_in_the_singular_or_the_plural(gold, typed, right):
    bot = Bot(load(tagging_project(), rows(1, "lesson", lambda n: gold), "training"))
    feedback = bot.send(answer=[typed])["feedback"]
    assert (feedback["correct"], feedback["rating"]) == (right, 100 * right)
