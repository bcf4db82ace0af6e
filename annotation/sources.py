"""Stored documents as their kind sees them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from annotation import sql
from annotation.kinds import KINDS
from annotation.kinds.base import Source
from annotation.models import Project

PICTURES = "pictures/"  # Stored pictures are named by their content, and served at the same path.


def picture_address(image: str) -> str:
    return f"/{image}" if image.startswith(PICTURES) else image


def load_sources(project: Project, documents: Iterable[int]) -> dict[int, Source]:
    sources = {}
    for ids in sql.chunks(documents, 5000):
        items: dict[int, dict[str, Any]] = defaultdict(dict)
        hidden = defaultdict(set)
        if KINDS[project.kind].shared_document:
            for document, key, data, is_hidden in sql.rows(
                "SELECT document_id, key, data, hidden FROM annotation_item"
                f" WHERE document_id IN {sql.marks(ids)} ORDER BY rank, id",
                ids,
            ):
                items[document][key] = sql.from_json(data)
                if is_hidden:
                    hidden[document].add(key)
        for pk, title, text, data, image in sql.rows(
            f"SELECT id, title, text, data, image FROM annotation_document WHERE id IN {sql.marks(ids)}", ids
        ):
            sources[pk] = Source(
                title,
                text,
                sql.from_json(data),
                items[pk],
                frozenset(hidden[pk]),
                picture_address(image),
                project.labels,
                project.language,
            )
    return sources
