"""Small projects, built through the real importer, and players who use the real play loop."""

import re

from annotation.models import Item, Player, Project
from crowdgame.formats.records import DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.imports.service import ImportOptions, import_records
from crowdgame.play import joining, loop
from crowdgame.work.pending import catch_up
from validation.models import Result

OPEN = {"state": "open", "min_seconds": 0}


def load(project, documents, role="corpus", **settings):
    import_records(project, [documents], ImportOptions(role=role, settings=settings))
    return project


def new_project(kind, documents, slug="p", **settings):
    return load(Project(slug=slug, name=slug.title(), kind=kind), documents, **OPEN | settings)


def rows(count, prefix="row", gold=None):
    """Choice items whose text is their key. `gold` gives a row's label from its number."""
    keys = [f"{prefix}{n}" for n in range(count)]
    reviews = [[ReviewRecord("model", gold(n), explanation="Because.")] if gold else [] for n in range(count)]
    return [
        DocumentRecord(key, text=key, items=[ItemRecord(key, reviews=own)])
        for key, own in zip(keys, reviews, strict=True)
    ]


def choice_project(count=3, labels=("A", "B", "C"), **settings):
    return new_project("choice", rows(count), labels=list(labels), **settings)


def passage(key, text, gold=None):
    """A text in which every capitalised word and pronoun is a markable: ne1, ne2, ..."""
    tokens = [[*match.span()] for match in re.finditer(r"\w+|[^\w\s]", text)]
    words = [text[start:end] for start, end in tokens]
    heads = [n for n, word in enumerate(words) if word.istitle() or word in ("he", "she", "it", "him", "her")]
    items = [
        ItemRecord(f"ne{n}", {"start": head, "end": head + 1, "head": head})
        for n, head in enumerate(heads, 1)
    ]
    for item, answer in zip(items, gold or (), strict=False):
        item.reviews.append(ReviewRecord("model", answer, explanation="Because."))
    data = {"tokens": tokens, "sentences": [0], "paragraphs": [0]}
    return DocumentRecord(key, title=key, text=text, data=data, items=items)


def anaphora_project(text="Ann met Bo and she thanked him.", **settings):
    return new_project("anaphora", [passage("story", text)], **settings)


def tagging_project(count=1, **settings):
    artworks = [
        DocumentRecord(f"art{n}", title=f"Artwork {n}", items=[ItemRecord(f"art{n}")]) for n in range(count)
    ]
    return new_project("tagging", artworks, **settings)


class Bot:
    """A simulated guest. `task` is the one that it holds."""

    def __init__(self, project, user=None):
        project.refresh_from_db()
        self.id = joining.join(project, user).pk
        self.task = self.reply = None

    @property
    def player(self):
        return Player.objects.get(pk=self.id)

    def next(self):
        self.reply = loop.next_task(self.id)
        self.task = self.reply["task"]
        return self.task

    def send(self, **body):
        self.reply = loop.answer(self.id, (self.task or self.next())["id"], body)
        self.task = self.reply["task"]
        return self.reply

    def play(self, choose, limit=10_000):
        """Answer every task on offer with `choose(task)`: a body, or just an answer. Returns the tasks."""
        played = []
        self.next()
        while self.task and len(played) < limit:
            played.append(self.task)
            move = choose(self.task)
            self.send(**move if isinstance(move, dict) else {"answer": move})
        return played


def crowd(project, *answers):
    """One new player for each answer, who gives it to their first task."""
    bots = [Bot(project) for _ in answers]
    for bot, answer in zip(bots, answers, strict=True):
        bot.send(answer=answer)
    return bots


def result(project, key=None):
    """The stored result of an item, by default the first, once workers have caught up."""
    catch_up(project.pk)
    items = Item.objects.filter(project=project, document__role="corpus").order_by("pk")
    return Result.objects.filter(item=(items.filter(key=key) if key else items).first()).first()
