import pytest

from annotation.models import Annotation
from crowdgame.play.joining import adopt, forget
from crowdgame.work.pending import catch_up
from tests.projects import Bot, choice_project, crowd, result

pytestmark = pytest.mark.django_db


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("ann")


def test_a_guest_who_signs_up_midway_keeps_their_work_and_points(user):
    project = choice_project(2)
    guest, _ = crowd(project, "A", "A")
    adopt(guest.player, user)
    signed_in = Bot(project, user)
    catch_up(project.pk)
    assert (signed_in.id, signed_in.player.standing.points) == (guest.id, 2)
    assert [task["item"]["text"] for task in signed_in.play(lambda task: "A")] == ["row1"]


def test_a_guest_who_signs_in_to_an_account_that_played_keeps_all_rows_and_the_earliest_counts(user):
    project = choice_project(3)
    account, guest = Bot(project, user), Bot(project)
    guest.send(answer="B")
    account.send(answer="A")
    guest.send(answer="C")
    assert adopt(guest.player, user).pk == account.id
    assert Annotation.objects.filter(player=account.id).count() == 3
    assert (result(project).answers, result(project).decisions) == (["B"], 1)
    assert account.player.standing.decisions == 2
    assert "row0" not in [task["item"]["text"] for task in account.play(lambda task: "A")]
    assert result(project, "row1").answers == ["C"]


def test_forgetting_a_player_removes_who_they_were_and_changes_no_result(user):
    project = choice_project(1)
    bot = Bot(project, user)
    bot.send(answer="A")
    before = bot.player
    forget(before)
    assert (bot.player.user, bot.player.name, bot.player.token == before.token) == (None, "", False)
    assert result(project).answers == ["A"]
