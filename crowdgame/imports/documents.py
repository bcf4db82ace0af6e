"""Storing the documents and items of an import."""

import re
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from annotation import sql
from annotation.models import Document, Item
from annotation.models.content import MAX_KEY_LENGTH
from crowdgame import pictures
from crowdgame.formats.records import BadFile, DocumentRecord, ItemRecord
from validation.game import Game

_DOCUMENT = ("project_id", "batch", "key", "role", "title", "text", "data", "image")
_ITEM = ("project_id", "batch", "document_id", "key", "rank", "data", "meta", "hidden", "stale_since")
_ORIGIN = re.compile(r"https?://[a-z0-9.-]+(:\d+)?")  # Nothing else may go into a security header.


def _has_history(item: ItemRecord) -> bool:
    return bool(item.decisions or item.reviews or item.skips or item.comments)


class DocumentWriter:
    """Adds what is new at once. Changes to published rows wait in `changes` and `touched`."""

    def __init__(self, game: Game, role: str, counts: Counter[str]) -> None:
        self.game, self.role, self.counts = game, role, counts
        self.batch = game.project.published + 1
        self.position = game.project.last_position
        self.hosts: set[str] = set()
        self.changes: dict[int, dict[str, Any]] = {}  # By document.
        self.touched: set[int] = set()  # Items to recompute.

    def write(self, records: Sequence[DocumentRecord]) -> list[tuple[int, bool, ItemRecord, DocumentRecord]]:
        """Returns (item id, whether it is new, item, document) for each item that has decisions or reviews."""
        for record in records:
            self._check(record)
        documents, added = self._documents(records)
        stored = self._items([pk for key, pk in documents.items() if key not in added])
        new: dict[tuple[int, str], ItemRecord] = {}
        eventful = set()
        for record in records:
            for item in record.items:
                key = (documents[record.key], item.key)
                if _has_history(item):
                    eventful.add(key)
                if key in stored:
                    continue
                if self.game.kind.shared_document and (record.key not in added or not item.data):
                    cause = f"“{record.key}” is in the project already, without the markable “{item.key}”."
                    raise BadFile(record.file, f"{cause} Give the new version another name.", record.line)
                new.setdefault(key, item)
        self._add_items(new, eventful)
        stored |= self._items(list({key[0] for key in eventful if key in new}))
        self.touched.update(stored[key] for key in eventful if key not in new)
        return [
            (stored[key], key in new, item, record)
            for record in (records if eventful else ())
            for item in record.items
            if (key := (documents[record.key], item.key)) in eventful
        ]

    def _check(self, record: DocumentRecord) -> None:
        for key in [record.key] + [item.key for item in record.items]:
            if len(key) > MAX_KEY_LENGTH:
                cause = f"The id “{key[:40]}…” is over {MAX_KEY_LENGTH} characters."
                raise BadFile(record.file, cause, record.line)
        if record.picture:
            record.image, record.picture = pictures.store(self.game.id, record.picture), None
        elif record.image:
            address = urlsplit(record.image)
            if _ORIGIN.fullmatch(origin := f"{address.scheme}://{address.netloc}".lower()):
                self.hosts.add(origin)

    def _documents(self, records: Sequence[DocumentRecord]) -> tuple[dict[str, int], set[str]]:
        """Each document's id by key, and the keys that are new."""
        keys = list({record.key for record in records})
        where = f"FROM annotation_document WHERE project_id = %s AND key IN {sql.marks(keys)}"
        known = {
            key: (
                pk,
                {"role": role, "title": title, "text": text, "data": sql.from_json(data), "image": image},
            )
            for key, pk, role, title, text, data, image in sql.rows(
                f"SELECT key, id, role, title, text, data, image {where}", [self.game.id, *keys]
            )
        }
        new: dict[str, dict[str, Any]] = {}
        for record in records:
            if record.key in known:
                pk, content = known[record.key]
                content |= self.changes.get(pk, {})
                if additions := self._additions(content, record):
                    self.changes.setdefault(pk, {}).update(additions)
            elif record.key in new:
                new[record.key] |= self._additions(new[record.key], record)
            else:
                content = {
                    "title": record.title,
                    "text": record.text,
                    "data": record.data,
                    "image": record.image,
                }
                new[record.key] = {"role": self.role, **content}
        rows = [
            (
                self.game.id,
                self.batch,
                key,
                self.role,
                each["title"],
                each["text"],
                sql.as_json(each["data"]),
                each["image"],
            )
            for key, each in new.items()
        ]
        sql.insert_many(Document, _DOCUMENT, rows)
        self.counts["documents"] += len(new)
        if not new:
            return {key: pk for key, (pk, _) in known.items()}, set()
        return dict(sql.rows(f"SELECT key, id {where}", [self.game.id, *keys])), set(new)

    def _additions(self, content: dict[str, Any], record: DocumentRecord) -> dict[str, Any]:
        """What a record adds to a document with its key. It may fill gaps, but players' text never changes."""
        if record.text and content["text"] and record.text != content["text"]:
            cause = f"The id “{record.key}” is already used for a different text. Give each text an id of its own."
            raise BadFile(record.file, cause, record.line)
        if record.image and content["image"] and record.image != content["image"]:
            cause = (
                f"The id “{record.key}” is already used for a different picture. Give each an id of its own."
            )
            raise BadFile(record.file, cause, record.line)
        additions: dict[str, Any] = {
            name: value
            for name in ("title", "text", "image")
            if (value := getattr(record, name)) and not content[name]
        }
        if record.data.keys() - content["data"].keys():
            additions["data"] = record.data | content["data"]
        if self.role != Document.Role.CORPUS and self.role != content["role"]:
            additions["role"] = self.role
        return additions

    def _items(self, documents: Sequence[int]) -> dict[tuple[int, str], int]:
        if not documents:
            return {}
        query = (
            f"SELECT document_id, key, id FROM annotation_item WHERE document_id IN {sql.marks(documents)}"
        )
        return {(document, key): pk for document, key, pk in sql.rows(query, documents)}

    def _add_items(self, new: dict[tuple[int, str], ItemRecord], eventful: set[tuple[int, str]]) -> None:
        if not new:
            return
        game, now, rows = self.game, time.time(), []
        [(latest,)] = sql.rows("SELECT COALESCE(MAX(id), 0) FROM annotation_item")
        for document, rank, key in sorted(
            [(at, game.kind.rank(item.data), key) for (at, key), item in new.items()]
        ):
            item, stale = new[document, key], now if (document, key) in eventful else None
            data, meta = sql.as_json(item.data), sql.as_json(item.meta)
            rows.append((game.id, self.batch, document, key, rank, data, meta, item.hidden, stale))
        sql.insert_many(Item, _ITEM, rows)
        self.counts["items"] += len(new)
        if self.role == Document.Role.CORPUS:
            documents = list({document for document, _ in new})
            # An item with a history is stale, and gets its openings when it is recomputed.
            self.position += sql.run(
                "INSERT INTO annotation_opening (project_id, item_id, document_id, rank, wanted, ready)"
                " SELECT project_id, id, document_id, rank, %s, %s + ROW_NUMBER() OVER (ORDER BY id)"
                f" FROM annotation_item WHERE document_id IN {sql.marks(documents)} AND id > %s"
                " AND stale_since IS NULL AND NOT hidden",
                [game.untouched.need.annotations, self.position, *documents, latest],
            )
