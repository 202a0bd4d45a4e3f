# SPDX-License-Identifier: MIT
"""Times as people write them, and the periods that they fall in. All in UTC."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone

from . import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
EPOCH_NUMBER = re.compile(r"-?\d+([.,]\d*)?([eE]\+?\d\d?)?$")
RUN_TOGETHER = re.compile(r"20[0-2]\d(0\d|1[0-2])[0-3]\d(\d\d){1,3}$")  # As in 202701041530.
ISO = re.compile(
    r"(\d{4})(?:-(\d\d)|-?(\d\d)-?(\d\d)|-?W(\d\d)-?(\d)?)"
    r"(?:[T ](\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)? ?(?:Z|UTC|([-+]\d\d):?(\d\d)?)?)?$",
    re.IGNORECASE,
)
NAMES = {"hour": "%Y-%m-%dT%H", "day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}


def _iso_seconds(match: re.Match[str]) -> float:
    year, only_month, month, day, week, weekday, hour, minute, second, zone, more = match.groups()
    if week:
        date = datetime.strptime("%s %s %s" % (year, week, weekday or 1), "%G %V %u")
        year, month, day = date.year, date.month, date.day
    fields = year, month or only_month, day or 1, hour or 0, minute or 0, second or 0
    y, m, d, h, mi, s = map(int, fields)
    ahead = 3600 * int(zone) + 60 * int(zone[0] + (more or "0")) if zone else 0
    return datetime(y, m, d, h, mi, min(s, 59), 0, timezone.utc).timestamp() - ahead


def seconds_of(cell: str, time_format: str | None) -> int:
    text = cell.strip()
    try:
        if time_format:
            moment = datetime.strptime(text, time_format)
            return int(moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp())
        match = ISO.match(text)
        if match and (not text.isdecimal() or "19" <= text < "21"):  # 20270104 is a date.
            return int(_iso_seconds(match))
        if EPOCH_NUMBER.match(text) and not RUN_TOGETHER.match(text):
            number = float(text.replace(",", "."))
            for _ in ("milli", "micro", "nano"):
                number /= 1000 if abs(number) >= 1e11 else 1
            if abs(number) < 6e10:
                return int(number // 1)
    except (ValueError, re.error):
        pass
    if not text:
        raise Refusal("is empty, and every row needs a time")
    if time_format:
        raise Refusal("does not fit --time-format %s" % time_format)
    raise Refusal("is not an ISO 8601 or epoch time: give --time-format, such as '%d/%m/%Y %H:%M'")


class Periods:
    """Turns times into the names of their periods, which sort in time order."""

    def __init__(self, period: str, time_format: str | None, admit: Callable[[str], str]) -> None:
        self._admit = admit
        self._name = NAMES[period]
        self._format = time_format
        self._hours: dict[int, str] = {}

    def one(self, cell: str) -> str:
        hour = seconds_of(cell, self._format) // 3600
        if hour not in self._hours:
            if len(self._hours) > 100000:
                self._hours.clear()
            self._hours[hour] = self._admit((EPOCH + timedelta(hours=hour)).strftime(self._name))
        return self._hours[hour]

    def many(self, cells: list[str]) -> list[str]:
        names = {cell: self.one(cell) for cell in dict.fromkeys(cells)}
        return list(map(names.__getitem__, cells))
