"""Dates and times as people and programs write them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from crowdgame.formats.wording import quoted

_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d")
_UNIX = re.compile(r"\d{9,10}(\.\d+)?|(\d{12,13})")
_SERIAL = re.compile(r"[3-6]\d{4}(\.\d+)?")  # A spreadsheet's count of days, from 1982 on.
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "PST": -8, "PDT": -7}


def day_comes_first(text: str) -> bool | None:
    """What a date such as 25/12/2024 shows about the order of day and month, if anything."""
    if not (date := _DAY_AND_MONTH.match(text.strip())):
        return None
    if int(date[1]) > 12 or int(date[3]) > 12:
        return int(date[1]) > 12
    return True if date[2] == "." else None


def moment(text: str, day_first: Callable[[], bool | None] = lambda: None) -> datetime:
    """A time with no zone is taken as UTC. `day_first` settles dates such as 01/02/2024. Raises ValueError."""
    try:
        if unix := _UNIX.fullmatch(text):
            return datetime.fromtimestamp(float(text) / (1000 if unix[2] else 1), UTC)
        if _SERIAL.fullmatch(text):
            return datetime(1899, 12, 30, tzinfo=UTC) + timedelta(seconds=round(float(text) * 86_400))
        try:
            at = datetime.fromisoformat(text)
        except ValueError:
            at = _spelled(text, day_first)
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except ArithmeticError:
        raise ValueError(f"The time {quoted(text)} is out of range.") from None


def _spelled(text: str, day_first: Callable[[], bool | None]) -> datetime:
    from dateutil import parser

    order = day_comes_first(text)
    if order is None and (date := _DAY_AND_MONTH.match(text)) and int(date[1]) != int(date[3]):
        order = day_first()
        if order is None:
            raise ValueError(
                f"The date {quoted(text)} may be day first or month first. Write it as 2024-12-31."
            )

    def parsed(year: int) -> datetime:
        default = datetime(year, 1, year - 2000)  # noqa: DTZ001
        return parser.parse(text, default=default, dayfirst=bool(order), tzinfos=_zone)

    try:
        # dateutil fills in whatever is missing, so two defaults show whether a whole date was given.
        if len(text) <= 100 and (at := parsed(2001)) == parsed(2002):
            return at
    except ValueError:
        pass
    raise ValueError(
        f"The time {quoted(text)} is not a date and time. Write it as 2024-12-31 23:59:00+01:00."
    )


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        if name not in _ZONE_HOURS:
            raise ValueError(name)
        return _ZONE_HOURS[name] * 3600
    return offset
