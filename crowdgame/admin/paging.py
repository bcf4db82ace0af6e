"""Pages of a list that is never counted, so that the first page of a million rows is as quick as any."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet

from crowdgame.admin.visit import Visit

PER_PAGE = 50
Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    number: int
    has_next: bool


def number(visit: Visit, name: str) -> int:
    text = visit.asked(name)
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def page_of(visit: Visit, rows: QuerySet[Row, Any]) -> Page[Row]:
    current = max(number(visit, "page"), 1)
    found = list(rows[(current - 1) * PER_PAGE : current * PER_PAGE + 1])
    return Page(found[:PER_PAGE], current, len(found) > PER_PAGE)
