"""A `<PDante>` element: the decisions, expert answers, skips and comments on one markable."""

import math
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from annotation.kinds.anaphora.answers import CLASSES, link
from crowdgame.formats.records import (
    BadFile,
    CommentRecord,
    DecisionRecord,
    ItemRecord,
    ReviewRecord,
    SkipRecord,
)
from crowdgame.formats.safe_xml import Element, line_of

# The game sometimes stored the clock, in Unix time, in place of a duration.
_CLOCK_READING = 100_000_000

Attributes = dict[str, str]


def read_play(path: Path, play: Element, item: ItemRecord) -> int:
    """Add what was recorded to the item. Returns how many anchors held only totals."""
    kept: dict[str, Any] = item.meta or {}
    item.hidden = play.get("visibility") == "hidden"
    if extra := {name: value for name, value in play.items() if name not in ("id", "visibility")}:
        kept["play"] = extra
    totals = 0
    for element in play.iter("anchor", "skip", "comment", "chain"):
        # Each field pops its attribute, so that what is left over is the record's `meta`.
        rest: Attributes = dict(element.items())  # type: ignore[arg-type]
        try:
            if element.tag == "chain":
                kept.setdefault("chains", []).append(rest)
            elif rest.get("type") == "SE":
                kept.setdefault("same_entity", []).append(rest)
            elif not (player := rest.pop("user_id", "")):
                if "ann" not in rest and "total" not in rest:
                    raise ValueError("has no user_id")
                totals += element.tag == "anchor"
            elif element.tag == "anchor":
                _read_anchor(player, rest, item)
            elif element.tag == "skip":
                reason, at, seconds = rest.pop("reason", ""), _time(rest), _seconds(rest)
                item.skips.append(SkipRecord(player, reason, at, seconds, rest or None))
            else:
                reason, at = rest.pop("type", ""), _time(rest)
                item.comments.append(CommentRecord(player, reason, element.text or "", at, rest or None))
        except ValueError as error:
            raise BadFile(path, f"<{element.tag}> {error}.", line_of(element)) from None
    item.meta = kept or None
    return totals


def _read_anchor(player: str, rest: Attributes, item: ItemRecord) -> None:
    answer, mode, at = _answer(rest.pop("type", ""), rest.pop("ante", "")), rest.pop("mode", ""), _time(rest)
    if mode == "e":
        verdict = {"y": True, "n": False}.get(rest.pop("favoured", ""))
        explanation = rest.pop("explanation", "")
        item.reviews.append(ReviewRecord(player, answer, verdict, "", explanation, at, rest or None))
    elif mode in ("a", "v"):
        agree = rest.pop("agree", "y" if mode == "a" else "")
        if agree not in ("y", "n"):
            raise ValueError(f"has agree=“{agree}”; it must be y or n")
        seconds, rating = _seconds(rest), _number(rest, "user_rating")
        prompted = rest.pop("prompted", "") == "y"
        item.decisions.append(
            DecisionRecord(
                player, answer, mode == "v", agree == "y", at, seconds, rating, prompted, rest or None
            )
        )
    else:
        raise ValueError(f"has mode=“{mode}”; it must be a, v or e")


@lru_cache(maxsize=4096)
def _answer(relation: str, antecedents: str) -> str:
    if relation not in CLASSES:
        raise ValueError(f"has type=“{relation}”; it must be one of {', '.join(CLASSES)}")
    return str(link(relation, antecedents.split()))


def _time(rest: Attributes) -> datetime | None:
    """The game's files name no time zone; they are read as UTC."""
    if not (stamp := rest.pop("timestamp", "")):
        return None
    try:
        at = datetime.fromisoformat(stamp)
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(f"has timestamp=“{stamp}”; it must look like 2009-05-11 09:38:52") from None


def _number(rest: Attributes, name: str) -> float | None:
    if not (text := rest.pop(name, "")):
        return None
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise ValueError(f"has {name}=“{text}”; it must be a number")


def _seconds(rest: Attributes) -> float | None:
    text = rest.get("annotation_time", "")
    seconds = _number(rest, "annotation_time")
    if seconds is None or 0 <= seconds < _CLOCK_READING:
        return seconds
    rest["annotation_time"] = text
    return None
