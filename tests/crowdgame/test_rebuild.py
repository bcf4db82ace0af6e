import random

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation import openings
from annotation.models import Item
from crowdgame.projects import configure
from crowdgame.work.pending import catch_up, learn
from reputation import refresh
from reputation.standings import set_override
from tests.projects import Bot, anaphora_project, choice_project, crowd, load, result, rows, tagging_project
from tests.snapshots import rebuilt, snapshot
from validation.reviews import review

pytestmark = pytest.mark.django_db

GAMES = {
    "choice": (
        lambda: load(choice_project(20, training_size=1), rows(4, "t", lambda n: "A"), "training"),
        "AAB",
    ),
    "anaphora": (lambda: anaphora_project("Ann met Bo. " * 10), ["DN", "DN", "NR"]),
    "tagging": (lambda: tagging_project(3), ["boat", ["boats", "sea"], ["sea", "fog"]]),
}
EVENTS = st.sampled_from(["play"] * 6 + ["work", "work", "exclude", "review", "policy", "learn"])


@pytest.mark.parametrize("kind", GAMES)
@settings(max_examples=8)
@given(st.lists(EVENTS, min_size=15, max_size=30), st.integers(0, 10**6))
def test_a_rebuild_equals_the_running_state(kind, events, seed):
    make, answers = GAMES[kind]
    dice = random.Random(seed)

    def move(task):
        if dice.random() < 0.05:
            return {"skip": True}
        return (
            {"answer": dice.choice(answers)} if task["mode"] == "annotate" else {"agree": dice.random() < 0.6}
        )

    with transaction.atomic():
        project = make()
        configure(project, {"quota": 3})
        bots = [Bot(project) for _ in range(5)]
        for event in events:
            if event == "play":
                dice.choice(bots).play(move, limit=dice.randint(1, 9))
            elif event == "work":
                catch_up(project.pk, seconds=0)
            elif event == "exclude":
                set_override(dice.choice(bots).player, dice.choice(["exclude", "reinstate", ""]))
            elif event == "review":
                review(dice.choice(list(project.items.order_by("pk"))), None, dice.choice(answers))
            elif event == "policy":
                presets = ["six", "baseline", "optimised"] + ["adaptive"] * 3 * (kind != "tagging")
                configure(project, {"policy": dice.choice(presets), "quota": dice.randint(2, 4)})
            else:
                learn(project.pk, force=True)
        while any([not catch_up(project.pk), Item.objects.filter(stale_since__isnull=False).exists()]):
            pass
        catch_up(project.pk)
        assert snapshot(project) == rebuilt(project)
        transaction.set_rollback(True)


def test_a_recomputation_that_dies_midway_leaves_the_work_pending(monkeypatch):
    project = choice_project(1)
    bots = crowd(project, "A", "A")
    with monkeypatch.context() as patch:
        patch.setattr(refresh, "_store_verdicts", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            catch_up(project.pk)
    assert result(project).decisions == 2
    assert [bot.player.standing.points for bot in bots] == [2, 2]


def test_a_recomputation_overtaken_by_another_adds_nothing_twice(monkeypatch):
    project = choice_project(1)
    bots = crowd(project, "A", "A")
    entries = refresh.ledger.entries

    def overtaken(*arguments):
        monkeypatch.undo()
        refresh.refresh_items(project.pk)
        return entries(*arguments)

    monkeypatch.setattr(refresh.ledger, "entries", overtaken)
    catch_up(project.pk)
    assert [bot.player.standing.points for bot in bots] == [2, 2]


@given(st.integers(1, 6), st.lists(st.floats(101, 200), max_size=8), st.none() | st.integers(1, 300_000_000))
def test_an_opening_is_ready_exactly_when_fewer_leases_live_than_it_wants(wanted, expiries, before):
    ready = openings.ready_at(wanted, expiries, before, openings.tick(100))
    for now in (100, 130.5, 170.25, 250):
        if all(abs(now - each) > 1e-5 for each in expiries):
            assert (ready <= openings.tick(now)) == (sum(each > now for each in expiries) < wanted)
