# SPDX-License-Identifier: MIT
"""Times as people write them, read as seconds since 1970."""

from __future__ import annotations

import re
import time
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from math import floor

from .. import Refusal
from .cells import Refused, read_each

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
# The --time-format names for counted times: the moment that 0 stands for, and the unit in seconds.
CLOCKS = {
    "unix": (datetime(1970, 1, 1), 1),
    "unix-2000": (datetime(2000, 1, 1), 1),
    "excel": (datetime(1899, 12, 30), 86400),
}
PERIOD_NAMES = {"hour": "%Y-%m-%dT%H", "day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}
PER_SECOND = (1, 10**3, 10**6, 10**9)  # A Unix time may be in seconds, or in a fraction of one.
COUNTED = re.compile(r"-?\d+([.,]\d*)?([eE]\+?\d\d?)?$")
DATE_DIGITS = re.compile(r"(19|20)\d\d(0\d|1[0-2])[0-3]\d((?:\d\d){0,3})$")  # As in 202701041530.
ISO = re.compile(
    r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d)|-?W(\d\d)-?(\d)?)"
    r"(?:[T ](\d\d|\d(?=:))(?::?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)? ?(Z|UTC|GMT|[-+][\d:]+)?)?$",
    re.IGNORECASE,
)
MONTHS = "january february march april may june july august september october november december"
NAMED_MONTH = re.compile(r"(?:(\d\d?)[- ])?([a-z]{3,})\.?[- ](?:(\d\d?),? )?(\d{4}),?", re.I)


def zone_named(name: str) -> tzinfo:
    """Return the time zone for UTC, an offset such as +05:30, or a name such as Europe/Paris."""
    if name.upper() in ("", "Z", "UTC", "GMT"):
        return timezone.utc
    offset = re.match(r"([-+])([01]\d):?([0-5]\d)?$", name)
    if offset:
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    try:
        from zoneinfo import ZoneInfo

        return ZoneInfo(name)
    except (ImportError, KeyError, OSError, ValueError):
        raise ValueError(
            f"the time zone {name!r} is unknown here: give an offset such as +02:00, or on Python"
            " 3.9 or later a name such as Europe/Paris"
        ) from None


def _written_time(text: str) -> datetime:
    """Read a date that begins with its year or names its month, with any time of day after it."""
    named = NAMED_MONTH.match(text)
    if named:
        day, name, later_day, year = named.groups()
        (number,) = [i for i, x in enumerate(MONTHS.split(), 1) if x.startswith(name.lower())]
        text = f"{year}-{number}-{day or later_day or 1}{text[named.end() :]}"
    match = ISO.match(text)
    if not match:
        raise ValueError(text)
    year, month, day, short_month, short_day, week, weekday, hour, minute, second, zone = (
        match.groups()
    )
    if week:
        date = datetime.strptime(f"{year} {week} {weekday or 1}", "%G %V %u")
    else:
        date = datetime(int(year), int(month or short_month), int(day or short_day or 1))
    date = date.replace(hour=int(hour or 0), minute=int(minute or 0))
    return date.replace(second=min(int(second or 0), 59), tzinfo=zone_named(zone) if zone else None)


def _counted_time(text: str) -> datetime:
    """Read a bare number, which is certain only as a date or as a Unix time from 2001 to 2099."""
    date = DATE_DIGITS.match(text)
    if date and not date.group(3):
        return datetime.strptime(text, "%Y%m%d")
    latest = time.time() if date else 4.1e9  # 2026010512 is a date, and not a time in 2034.
    for per_second in PER_SECOND:
        seconds = float(text.replace(",", ".")) // per_second
        if 1e9 <= seconds < latest:
            return EPOCH + timedelta(seconds=seconds)
    raise Refusal(
        "is a number that could be several dates: give --time-format %Y for a year, %Y%m for a"
        " month, %Y%m%d%H%M%S for a date and time, excel for a spreadsheet's days, unix for"
        " seconds since 1970, or unix-2000 for a board's seconds since 2000"
    )


def _seconds_of(cell: str, time_format: str | None, zone: tzinfo) -> int:
    """Read one time. If it names no time zone, it is a time in `zone`."""
    text = cell.strip()
    if not text:
        raise Refusal("is empty, and every row needs a time")
    try:
        if time_format in CLOCKS:
            zero, unit = CLOCKS[time_format]
            moment = zero + timedelta(seconds=round(float(text.replace(",", ".")) * unit, 2))
            zone = zone if time_format == "excel" else timezone.utc
        elif time_format:
            moment = datetime.strptime(text, time_format)
        else:
            moment = _counted_time(text) if COUNTED.match(text) else _written_time(text)
        moment = moment if moment.tzinfo else moment.replace(tzinfo=zone)
        if 1 < moment.year < 9999:  # Such a time has a date in every zone.
            return floor(moment.timestamp())
    except (ValueError, OverflowError, re.error):
        pass
    if time_format:
        raise Refusal(f"does not fit --time-format {time_format}")
    raise Refusal("is not a time that reads one way: give --time-format, such as '%d/%m/%Y %H:%M'")


def _usual_times(cells: list[str], zone: tzinfo) -> list[int]:
    """A shortcut for the two forms that logs usually have. Any other raises ValueError."""
    marks = {cell[4:11:6] for cell in cells}  # What comes after the year, and after the day.
    if marks <= {"-", "- ", "-T", "/", "/ "} and "19" < min(cells) <= max(cells) < "22":
        if "/" in "".join(marks):
            cells = [cell[:10].replace("/", "-") + cell[10:] for cell in cells]
        moments = map(datetime.fromisoformat, cells)
        return [floor((x if x.tzinfo else x.replace(tzinfo=zone)).timestamp()) for x in moments]
    counts = list(map(float, cells))
    (unit,) = [x for x in PER_SECOND if 1e9 * x <= min(counts) <= max(counts) < 1.9e9 * x]
    return [int(count // unit) for count in counts]


def read_times(
    time_format: str | None, zone: tzinfo, cells: list[str]
) -> tuple[list[int], Refused]:
    if time_format is None:
        with suppress(ValueError):
            return _usual_times(cells, zone), {}
    return read_each(lambda cell: _seconds_of(cell, time_format, zone), cells, 0)
