import csv
from datetime import UTC, datetime

import pytest

from crowdgame.formats.records import BadFile
from crowdgame.formats.tabular.labels import read_labels
from tests.crowdgame.formats.made_files import decisions, documents, notices, reviews, save


def test_a_row_becomes_an_item_with_its_gold_and_other_columns(tmp_path):
    table = "id,text,Gold,explanation,user\n007, Hi ,pos,Warm,ann\n,Bye,,,\n"
    first, second = documents(save(tmp_path, "talk.csv", table))
    assert (first.key, first.items[0].key, first.text, first.data) == ("007", "007", " Hi ", {"user": "ann"})
    assert [(each.answer, each.verdict, each.explanation) for each in reviews([first, second])] == [
        ("pos", True, "Warm")
    ]
    assert (second.key, second.line, second.file) == ("talk-2", 3, "talk.csv")


def test_chosen_columns_win_over_the_usual_ones(tmp_path):
    path = save(tmp_path, "a.csv", "id,Nr.,text,Post body\n1,n1,a,b\n")
    (found,) = documents(path, columns={"id": "nr", "text": "Post body"})
    assert (found.key, found.text, found.data) == ("n1", "b", {"id": "1", "text": "a"})
    with pytest.raises(BadFile, match=r"no column 'Story'\. The columns are: id, Nr"):
        documents(path, columns={"text": "Story"})


def test_a_public_set_gives_every_decision_and_its_gold(data):
    folder = data / "crowd-labels" / "rte"
    found = documents(folder)
    with (folder / "labels.csv").open() as labels, (folder / "gold.csv").open() as gold:
        rows, answers = list(csv.reader(labels))[1:], list(csv.reader(gold))[1:]
    assert [[doc.key, each.player, each.answer] for doc in found for each in decisions([doc])] == rows
    assert [[doc.key, each.answer] for doc in found for each in reviews([doc])] == answers
    read = read_labels(folder / "labels.csv")
    assert list(map(list, zip(read.tasks, read.workers, read.labels, strict=True))) == rows


@pytest.mark.parametrize(
    "time",
    ["2024-03-25T10:00:00Z", "2024-03-25 11:00+01:00", "25/03/2024 10:00", "3/25/24 10:00 AM", "25.03.2024 10:00",
     "Mon Mar 25 03:00:00 PDT 2024", "1711360800", "1711360800000", "45376.4166667"],
)  # fmt: skip
def test_times_are_read_in_any_clear_spelling(tmp_path, time):
    (found,) = decisions(
        documents(save(tmp_path, "a.csv", f"task;worker;label;time;seconds\nt;w;a;{time};1,5\n"))
    )
    assert (found.at, found.seconds) == (datetime(2024, 3, 25, 10, tzinfo=UTC), 1.5)


def test_a_later_row_settles_the_order_of_day_and_month(tmp_path):
    table = "task,worker,label,time\nt,w,a,01/02/2024\nt,v,a,13/02/2024\n"
    assert [each.at.month for each in decisions(documents(save(tmp_path, "a.csv", table)))] == [2, 2]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("id,story,label\n1,a,b\n", "line 1: There is no 'text' or 'image' column.*id, story, label"),
        ("id,text\n1,a\n2,\n", "line 3: The row has no text"),
        ("task,worker\nt,w\n", "no 'label' column"),
        ("task,worker,label\nt,w,a\nt,,a\n", "line 3: The row has no worker"),
        ("task,worker,label,time\nt,w,a,01/02/2024\n", "line 2.*day first or month first"),
        ("task,worker,label,time\nt,w,a,10:30\n", "line 2.*not a date"),
        ('task,worker,label,seconds\nt,w,a,"1,234"\n', "line 2.*may mean 1234 or 1.234"),
        ("task,worker,label,rating\nt,w,a,140\n", "line 2.*from 0 to 100"),
        ("task,worker,label,mode\nt,w,a,validate\n", "line 2.*agree"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, table, cause):
    with pytest.raises(BadFile, match=cause):
        documents(save(tmp_path, "a.csv", table))


def test_rows_with_no_label_are_reported(tmp_path):
    path = save(tmp_path, "a.csv", "task,worker,label\nt,w,\nt,v,a\n")
    assert "1 row with no label (line 2)" in notices(path)
    assert "1 row with no label (line 2)" in read_labels(path).notices[0]


def test_labels_come_back_as_typed(tmp_path):
    labels = ["0", "1", "true", "false", "NA", "007", "-1", "+1", "None"]
    read = read_labels(
        save(tmp_path, "a.csv", "task,worker,label\n" + "".join(f"t,w,{each}\n" for each in labels))
    )
    assert (read.labels, read.ratings) == (labels, None)


@pytest.mark.parametrize("ratings", [("90", "55%", ""), ("0.9", "0.55", "NA")])
def test_ratings_are_percentages(tmp_path, ratings):
    table = "task,worker,label,rating\n" + "".join(f"t,w,a,{each}\n" for each in ratings)
    assert read_labels(save(tmp_path, "a.csv", table)).ratings == [90, 55, None]


def test_aggregation_takes_annotations_only_and_keeps_documents_apart(tmp_path):
    table = "document,task,worker,label,mode,excluded\nd,1,w,a,annotate,no\ne,1,w,b,annotate,no\n"
    table += "d,1,v,a,validate,no\nd,1,u,c,annotate,yes\n"
    read = read_labels(save(tmp_path, "a.csv", table))
    assert (read.tasks, read.labels) == (["d/1", "e/1"], ["a", "b"])


@pytest.mark.parametrize(
    ("table", "cause"),
    [("task,label\nt,a\n", "no 'worker' column"), ("task,worker,label\n", "no rows"), ("", "empty")],
)
def test_labels_with_missing_columns_or_no_rows_are_refused(tmp_path, table, cause):
    with pytest.raises(BadFile, match=cause):
        read_labels(save(tmp_path, "a.csv", table))


def test_a_question_column_holds_ids_or_texts(tmp_path):
    (gold,) = documents(save(tmp_path, "a.csv", "question,truth\nq17,1\n"))
    (asked,) = documents(save(tmp_path, "a.csv", "question,truth\nIs it red?,1\n"))
    assert [(each.key, each.text) for each in (gold, asked)] == [("q17", ""), ("a-1", "Is it red?")]
