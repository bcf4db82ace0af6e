import io

import pytest
from django.apps import apps

from annotation import sql
from annotation.models import Annotation, Document, Item, Player, Project
from crowdgame.deletion import destroy
from crowdgame.exports.service import export
from crowdgame.formats.records import BadFile, DecisionRecord
from crowdgame.imports import service
from crowdgame.imports.service import ImportOptions, import_files
from crowdgame.problems import Problem
from crowdgame.projects import configure, parse_settings
from crowdgame.work.pending import catch_up
from tests.projects import Bot, choice_project, crowd, load, result, rows, tagging_project

pytestmark = pytest.mark.django_db

LABELS = "task,worker,label\nt1,w1,A\nt1,w1,A\nt1,w2,B\nt2,w1,B\n"


@pytest.fixture
def importing(tmp_path):
    def run(content, project=None, name="rows.csv", role="corpus", **settings):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        project = (
            project or Project.objects.filter(slug="p").first() or Project(slug="p", name="P", kind="choice")
        )
        return import_files(project, [tmp_path / name], ImportOptions(role=role, settings=settings))

    return run


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(service, "CHUNK", 2)


def row_counts():
    own = [
        model
        for model in apps.get_models()
        if model._meta.app_label in ("annotation", "validation", "reputation")
    ]
    return {model.__name__: model.objects.count() for model in own}


def test_recorded_decisions_are_kept_with_their_repeats_and_only_a_players_first_counts(importing):
    importing(LABELS)
    project = Project.objects.get()
    assert (project.state, project.labels, Annotation.objects.count()) == ("draft", ["A", "B"], 4)
    assert (Item.objects.get(key="t1").result.decisions, Item.objects.get(key="t1").result.state) == (
        2,
        "ambiguous",
    )


def test_the_same_file_twice_adds_nothing_and_a_longer_one_adds_only_its_new_rows(importing):
    importing(LABELS)
    before = row_counts()
    assert str(importing(LABELS)).startswith("Nothing was new")
    assert row_counts() == before
    importing(LABELS + "t2,w2,B\n")
    assert (Annotation.objects.count(), Item.objects.get(key="t2").result.decisions) == (5, 2)


def test_a_projects_own_decisions_export_adds_nothing_to_it(importing):
    project = choice_project()
    crowd(project, "A", "B")
    export(project, "decisions", stream := io.BytesIO())
    importing(stream.getvalue())
    assert (Annotation.objects.count(), Player.objects.count(), Item.objects.count()) == (2, 2, 3)


def test_a_bad_last_row_is_named_by_its_line_and_leaves_no_new_project(importing):
    with pytest.raises(BadFile, match=r"rows\.csv, line 6: .*worker"):
        importing(LABELS + "t3,,A\n")
    assert set(row_counts().values()) == {0}


def test_a_failed_import_leaves_an_existing_project_and_its_settings_as_they_were(importing):
    project = choice_project()
    crowd(project, "A")
    catch_up(project.pk)
    before = row_counts()
    with pytest.raises(BadFile):
        importing("task,worker,label\nrow0,w1,C\nrow1,w2,B\nnew,w3,A\nnewer,w3,A\nbad,,A\n", quota=2)
    assert (row_counts(), Project.objects.get().quota) == (before, None)


def test_nothing_of_an_import_shows_until_it_has_finished():
    project = choice_project(1, quota=1)
    seen = []

    def arriving():
        first = rows(1)[0]
        first.items[0].decisions.append(DecisionRecord("w", "B"))
        yield from (first, *rows(4, "new"))
        export(project, "csv", stream := io.BytesIO())
        seen.extend(
            [stream.getvalue().count(b"\n"), Bot(project).play(lambda task: {"skip": True}), result(project)]
        )

    load(project, arriving())
    lines, played, believed = seen
    assert (lines, [task["item"]["text"] for task in played], believed) == (2, ["row0"], None)
    assert result(project).answers == ["B"]


def test_texts_and_gold_may_arrive_after_the_decisions(importing):
    importing(LABELS)
    importing("id,text\nt1,First\nt2,Second\n")
    importing("task,label\nt1,B\n", name="gold.csv")
    assert list(Document.objects.order_by("key").values_list("text", flat=True)) == ["First", "Second"]
    assert (Item.objects.get(key="t1").result.state, Item.objects.get(key="t1").result.answers) == (
        "reviewed",
        ["B"],
    )


def test_one_id_for_two_texts_is_refused_with_its_line(importing):
    with pytest.raises(BadFile, match=r"line 4: .*“a” is already used"):
        importing("id,text\na,One\nb,Two\na,Three\n")


def test_a_training_label_in_another_case_is_the_projects_own_and_an_unknown_one_is_refused(importing):
    choice_project(labels=("Yes", "No"))
    importing("id,text,label\nx,Fine,yes\n", role="training")
    assert Item.objects.get(key="x").verdicts == {"Yes": True}
    with pytest.raises(BadFile, match=r"line 2: .*“maybe”"):
        importing("id,text,label\ny,Hm,maybe\n", role="training")


def test_a_choice_project_cannot_open_without_labels(importing):
    with pytest.raises(Problem, match="at least two labels"):
        importing("id,text\na,One\n", state="open")
    assert not Project.objects.exists()


def test_only_plain_hosts_of_pictures_are_remembered_for_the_security_policy(importing):
    project = tagging_project()
    importing(
        "id,title,image\na,A,https://Pictures.example.org/a.jpg\nb,B,https://x.example;script-src/b.jpg\n",
        project,
    )
    assert project.image_hosts == ["https://pictures.example.org"]


def test_changing_a_verdict_words_meaning_changes_the_reviews_that_used_it(importing):
    project = tagging_project()
    importing("item,user,tag,evaluation\nart0,u1,boat,3\n", project)
    assert result(project).answers == []
    configure(project, parse_settings({"verdict_words": "3:useful"}))
    assert result(project).answers == ["boat"]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"colour": "red"}, "no setting “colour”"),
        ({"quota": "many"}, "must be an integer"),
        ({"quota": "0"}, "greater than or equal to 1"),
        ({"min_seconds": "nan"}, "not a number"),
        ({"policy": "best"}, "one of six"),
        ({"labels": "A,A"}, "each label once"),
        ({"guests": "perhaps"}, "True or False"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(setting, cause):
    with pytest.raises(Problem, match=cause):
        configure(choice_project(), parse_settings(setting))


def test_destroying_a_project_leaves_no_row_of_it_and_every_row_of_another():
    other = choice_project(slug="other")
    crowd(other, "A", "B")
    catch_up(other.pk)
    before, project = row_counts(), tagging_project(quota=1)
    crowd(project, ["boat"])
    Bot(project).send(agree=True, comment="Fine.")
    catch_up(project.pk)
    destroy(project)
    assert row_counts() == before


@pytest.mark.django_db(transaction=True)
def test_commits_are_as_durable_after_a_failed_import_as_before(importing):
    setting = "SHOW synchronous_commit" if sql.postgres() else "PRAGMA synchronous"
    before = sql.rows(setting)
    with pytest.raises(BadFile):
        importing("id,text\na,One\nb,Two\na,Three\nc,Four\n")
    assert sql.rows(setting) == before
