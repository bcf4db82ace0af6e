"""Reading files and exporting them again, with no database between."""

from io import BytesIO

from crowdgame.formats import registry
from crowdgame.formats.records import Corpus, DocumentRecord, ItemRecord, Notice, ReadOptions, ResultRecord


def read(path, **options):
    found = list(registry.read(path, ReadOptions("anaphora", **options)))
    notices = " ".join(record.text for record in found if isinstance(record, Notice))
    return [record for record in found if isinstance(record, DocumentRecord)], notices


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def with_gold_as_results(documents, reviewer=None):
    for item in (item for document in documents for item in document.items):
        gold = [each.answer for each in item.reviews if each.verdict and reviewer in (None, each.reviewer)]
        item.result = ResultRecord(gold[:1])
    return documents


def export(documents, format, folder):
    writer, stream = registry.writers("anaphora")[format], BytesIO()
    left_out = writer.write(Corpus("test", "Test", "anaphora", lambda: documents), stream)
    (path := folder / f"export{writer.suffix}").write_bytes(stream.getvalue())
    return path, " ".join(left_out)


def lettered(markables, key="letters", sentences=(0,), hidden=()):
    """The text "a b c ...", with markables ne1, ne2, ... given as (start, end, *answers)."""
    data = {"tokens": [[2 * n, 2 * n + 1] for n in range(12)], "sentences": [*sentences], "paragraphs": [0]}
    items = [
        ItemRecord(
            f"ne{n}", {"start": start, "end": end, "head": start}, n in hidden, result=ResultRecord(answers)
        )
        for n, (start, end, *answers) in enumerate(markables, 1)
    ]
    return DocumentRecord(key, text=" ".join("abcdefghijkl"), data=data, items=items)


def words(document):
    return [document.text[start:end] for start, end in document.data["tokens"]]


def phrases(document):
    tokens = document.data["tokens"]
    spans = ((tokens[item.data["start"]][0], tokens[item.data["end"] - 1][1]) for item in document.items)
    return [document.text[start:end] for start, end in spans]


def gold(document):
    return [review.answer for item in document.items for review in item.reviews]
