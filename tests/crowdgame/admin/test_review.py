"""Gold, the review queues, markables, moderation and players."""

import csv
import io

import pytest

from annotation.models import Interpretation, Player
from crowdgame.formats.records import DecisionRecord, DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.work import tasks
from crowdgame.work.pending import catch_up
from reputation.curation import review_queue
from reputation.models import Forecast, Prediction
from tests.crowdgame.admin.desk import Desk, upload
from tests.projects import Bot, anaphora_project, crowd, new_project, result, tagging_project


def voted(key, *answers):
    decisions = [DecisionRecord(f"w{n}", answer) for n, answer in enumerate(answers)]
    return DocumentRecord(key, text=key, items=[ItemRecord(key, decisions=decisions)])


def test_gold_overrides_the_crowd_at_once_and_can_be_withdrawn(owner):
    crowd(owner.project, "A", "A")
    reviewer = Desk(owner.project, "reviewer")
    reviewer.post("gold", owner.item().pk, answer="B", explanation="Look again.")
    assert (owner.item().result.answers, owner.item().result.state) == (["B"], "reviewed")
    review = owner.project.reviews.get()
    assert (
        "Only an owner"
        in Desk(owner.project, "reviewer", "second").post("withdraw", reviews=[review.pk]).text
    )
    reviewer.post("withdraw", reviews=[review.pk])
    assert owner.item().result.answers == ["A"]


def test_impossible_gold_is_refused_with_the_reason(owner):
    assert "one of the labels" in owner.post("gold", owner.item().pk, answer="Z").text
    assert not owner.project.reviews.exists()


def test_the_queue_leads_through_ties_from_the_least_certain():
    documents = [voted("even", *"AAABBB"), voted("clear", *"AAAAAA"), voted("wild", *"AABBCC")]
    desk = Desk(new_project("choice", documents, scoring="A"), "reviewer")
    assert [item.key for item, _ in desk.get("review").context["rows"]] == ["wild", "even"]
    assert desk.post("gold", desk.item("wild").pk, answer="A", then="review").context["item"].key == "even"
    assert "Nothing waits" in desk.post("gold", desk.item("even").pk, answer="A", then="review").text


def test_an_items_page_shows_votes_prompted_answers_skips_and_comments(owner):
    Bot(owner.project).send(skip="", comment="Unreadable")
    crowd(owner.project, *"AAAAAB")
    Bot(owner.project).send(agree=False, answer="C")
    catch_up(owner.project.pk)
    page = owner.read("item", owner.item().pk)
    assert all(
        words in page for words in ("5 gave it", "disagrees", "prompted answer", "Skip by", "Unreadable")
    )


def test_a_text_with_gold_set_by_hand_trains_players():
    desk = Desk(anaphora_project())
    item = desk.item("ne3")
    desk.post("roles", documents=[item.document_id], role="training")
    response = desk.post("gold", item.pk, answer="DO(ne1)", explanation="She is Ann.", then="text")
    assert response.context["passage"]["current"] == desk.item("ne4").pk
    assert Bot(desk.project).send(answer="DN")["feedback"]["explanation"] == "She is Ann."


def test_players_meet_markables_as_they_were_added_hidden_and_corrected():
    desk = Desk(anaphora_project("Ann met the dog and she left."))
    crowd(desk.project, "DN")
    desk.post("add_markable", desk.item().document_id, start=3, end=4)
    desk.post("correct_markable", desk.item("ne3").pk, start=2, end=4)
    desk.post("hide", desk.item("ne1").pk)
    assert [task["item"]["text"] for task in Bot(desk.project).play(lambda task: "DN")] == ["the dog", "she"]
    assert desk.item("ne1").annotation_set.count() == 1
    desk.post("hide", desk.item("ne1").pk, show="")
    assert result(desk.project).decisions == 1


@pytest.mark.parametrize(
    ("start", "end", "cause"), [(0, 1, "ne1 already"), (2, 99, "8 words"), (3, 3, "at least")]
)
def test_an_impossible_markable_is_refused(start, end, cause):
    desk = Desk(anaphora_project())
    assert cause in desk.post("add_markable", desk.item().document_id, start=start, end=end).text
    assert desk.project.items.count() == 4


@pytest.fixture
def museum():
    desk = Desk(tagging_project())
    crowd(desk.project, ["dog", "elephnat", "sky"], ["dog"])
    catch_up(desk.project.pk)
    return desk


def queue(desk):
    return [tag.answer for tag, _, _ in desk.get("tags").context["tags"]]


def test_accepting_a_spelling_rejects_the_typo_and_undo_takes_both_back(museum):
    typo = museum.project.interpretations.get(answer="elephnat")
    url = museum.url("verdict", typo.pk)
    made = museum.client.post(url, {"verdict": "respell"}, HTTP_ACCEPT="application/json").json()["reviews"]
    assert museum.item().verdicts == {"elephnat": False, "elephant": True}
    assert "elephnat" not in queue(museum)
    museum.post("withdraw", reviews=made)
    assert museum.item().verdicts is None
    assert "elephnat" in queue(museum)


def test_a_running_worker_takes_in_new_tags_and_known_ones_count_at_once(museum):
    tasks.sweep_quick()
    museum.post("gold", museum.item().pk, answer="dog")
    assert museum.item().verdicts == {"dog": True}
    assert "has yet to take in" in museum.post("gold", museum.item().pk, answer="Meadow").text
    tasks.sweep_quick()
    assert museum.item().verdicts == {"dog": True, "meadow": True}


def test_the_quick_start_of_a_long_queue_is_its_true_start(museum):
    item = museum.item()
    tags = (Interpretation(project=museum.project, item=item, answer=n, annotations=1) for n in range(2000))
    Interpretation.objects.bulk_create(tags)
    whole = list(review_queue(museum.project).values_list("pk", flat=True))
    for start in (0, 20, 1990):
        shown = museum.get("tags", after=start).context["tags"]
        assert [tag.pk for tag, _, _ in shown] == whole[start : start + 25]


def test_bulk_accept_counts_first_and_takes_only_tags_above_the_cutoff(museum):
    for tag in museum.project.interpretations.all():
        usefulness = 0.97 if tag.answer == "dog" else 0.4
        Prediction.objects.create(interpretation=tag, project=museum.project, usefulness=usefulness)
    cutoffs = [{"threshold": 0.9, "at_least": 0.96}]
    Forecast.objects.update_or_create(
        project=museum.project, defaults={"at": 0, "seconds": 0, "cutoffs": cutoffs}
    )
    assert [museum.get("accept", precision=each).context["count"] for each in (95, 99)] == [1, 0]
    assert not museum.project.reviews.exists()
    museum.run("accept", precision=95)
    assert museum.item().verdicts == {"dog": True}


def test_a_bad_term_list_names_its_line_and_keeps_the_old_terms(museum):
    museum.run("terms", file=upload("aat.csv", "term,uri\nDog,Q144\n"))
    failed = museum.run("terms", file=upload("aat.csv", "term,uri\ncat,Q146\nsky,blue\n"))
    assert "aat.csv, line 3" in failed.message
    assert list(museum.project.terms.values_list("term", "uri")) == [
        ("dog", "http://www.wikidata.org/entity/Q144")
    ]


def test_giving_a_verdict_word_a_meaning_changes_imported_reviews():
    artwork = voted("art", "dog")
    artwork.items[0].reviews.append(ReviewRecord("museum", "dog", None, word="typo"))
    desk = Desk(new_project("tagging", [artwork]))
    desk.post("words", **{"word:typo": "not useful"})
    assert desk.item().verdicts == {"dog": False}


def test_held_tags_and_names_leave_the_list_once_decided():
    desk = Desk(tagging_project(blocklist="rude"))
    (bot,) = crowd(desk.project, "rude")
    Player.objects.update(name_moderation="reported")
    catch_up(desk.project.pk)
    (tag,) = desk.get("held").context["page"].rows
    assert desk.get("dashboard").context["held"] == 2
    desk.post("moderate_tag", tag.pk, decision="cleared")
    desk.post("moderate_name", bot.id, decision="removed")
    assert "Nothing is held back" in desk.read("held")
    assert desk.get("held", decided=1).context["page"].rows == [tag]
    assert (desk.project.interpretations.get().moderation, bot.player.name_moderation) == (
        "cleared",
        "removed",
    )


def test_a_resolved_comment_no_longer_awaits_action(owner):
    Bot(owner.project).send(answer="A", comment="Odd")
    assert owner.get("dashboard").context["comments"] == 1
    owner.post("resolve", comments=[owner.project.comment_set.get().pk])
    assert owner.get("dashboard").context["comments"] == 0
    assert "Odd" in owner.read("comments", resolved=1)


def test_excluding_a_player_reopens_their_items_and_reinstating_undoes_it(owner):
    bot, *_ = crowd(owner.project, *"AAAAAA")
    owner.post("override", bot.id, override="exclude")
    assert owner.item().result.state == "provisional"
    owner.post("override", bot.id, override="reinstate")
    assert owner.item().result.state == "closed"


def test_a_players_page_sets_their_habits_and_reputation_beside_the_crowds(owner):
    odd, *_ = crowd(owner.project, *"BAAAB")
    owner.post("gold", owner.item().pk, answer="A")
    catch_up(owner.project.pk)
    context = owner.get("player", odd.id).context
    assert {each.name: (each.own, each.crowd) for each in context["habits"]}["Answers “B”"] == (100, 25)
    opinions = dict(context["opinions"])
    assert opinions["Overall"].expected == opinions["A"].expected == pytest.approx(1 / 3)


def test_the_participants_report_says_who_completed_and_runs_no_formula(owner):
    owner.settings(paid_tasks=2)
    quitter, finisher = crowd(owner.project, "A", "A")
    finisher.send(answer="A")
    for bot, name in ((quitter, "=1+1"), (finisher, "abc")):
        Player.objects.filter(pk=bot.id).update(participant=name)
    table = csv.DictReader(io.StringIO(owner.get("participants_csv").getvalue().decode()))
    assert [(row["participant"], row["tasks"], row["completed"]) for row in table] == [
        ("'=1+1", "1", "False"),
        ("abc", "2", "True"),
    ]


def test_a_participant_who_ran_out_of_tasks_is_told_from_one_who_left(owner):
    owner.settings(paid_tasks=10)
    for name, limit in (("left", 1), ("ran out", 10)):
        bot = Bot(owner.project)
        Player.objects.filter(pk=bot.id).update(participant=name)
        bot.play(lambda task: "A", limit=limit)
    rows = owner.get("participants").context["rows"]
    assert [(each.participant, each.ran_out) for _, each in rows] == [("left", False), ("ran out", True)]
