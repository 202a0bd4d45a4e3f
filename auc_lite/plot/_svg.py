# SPDX-License-Identifier: MIT
"""Drawing a chart as SVG: axes, lines and a legend. Not for boards."""

from __future__ import annotations

import os
from html import escape
from math import ceil, floor, log10, nan
from typing import Iterable, List, Tuple

Ticks = List[Tuple[float, str]]  # Each place on an axis, from 0 to 1, and its label.
Points = Iterable[Tuple[float, float]]  # Also from 0 to 1.

# Okabe and Ito's colours, each with a dash of its own, so that colour is never the only cue.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000")
DASHES = ("none", "7 3", "2 2", "9 3 2 3", "4 4", "1 3")
LEFT, TOP, HEIGHT = 62, 32, 270


class Svg(str):
    """A picture's SVG text. Jupyter shows it inline."""

    def _repr_svg_(self) -> str:
        return str(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        with open(path, "w", encoding="utf-8") as file:
            file.write(self)


def _safe(text: str) -> str:
    return escape("".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text))


def ticks(low: float, high: float, most: int = 6) -> Ticks:
    """Round numbers on an axis from `low` to `high`."""
    rough = high / most - low / most
    if rough < 1e-300 or rough < abs(high) * 1e-15:
        return [(0.5, "%.17g" % low if low != high else "%g" % low)]
    power = 10.0 ** floor(log10(rough))
    step = next(power * k for k in (1, 2, 5, 10) if power * k >= rough * 0.999)
    values = [i * step for i in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
    digits = max(floor(log10(max(abs(low), abs(high)))) - floor(log10(step)) + 1, 4)
    found = [((x / most - low / most) / rough, "%.*g" % (digits, x)) for x in values]
    return found[:: 1 + max(len(label) for _, label in found) // 8]


class Chart:
    def __init__(
        self, title: str, x_label: str, y_label: str, x: Ticks, y: Ticks, width: int = 350
    ) -> None:
        self._title = title
        self._width = width
        self._parts: list[str] = []
        self._keys = 0
        bottom = TOP + HEIGHT
        for at, label in x:
            self.path([(at, 0), (at, 1)], 'stroke="#e3e3e3"')
            self._text(LEFT + at * width, bottom + 16, label, "middle")
        for at, label in y:
            self.path([(0, at), (1, at)], 'stroke="#e3e3e3"')
            self._text(LEFT - 6, bottom - at * HEIGHT + 4, label, "end")
        self.path([(0, 1), (0, 0), (1, 0)], 'stroke="#555"')
        self._text(LEFT, 20, title, "start", ' font-size="14" font-weight="bold"')
        self._text(LEFT + width / 2, bottom + 35, x_label, "middle")
        self._text(-TOP - HEIGHT / 2, 16, y_label, "middle", ' transform="rotate(-90)"')

    def _text(self, x: float, y: float, text: str, anchor: str, more: str = "") -> None:
        self._parts.append(
            f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{more}>{_safe(text)}</text>'
        )

    def path(self, points: Points, style: str) -> None:
        """A line through `points`, broken at each NaN."""
        steps = [""]
        broken = True
        for x, y in points:
            if x == x and y == y:
                place = f"{LEFT + x * self._width:.1f} {TOP + (1 - y) * HEIGHT:.1f}"
                step = f"M{place}h0" if broken else "L" + place
                steps += [step] * (step != steps[-1])
            broken = x != x or y != y
        if len(steps) > 1:
            self._parts.append(f'<path d="{"".join(steps)}" fill="none" {style}/>')

    def dots(self, points: Points, size: int = 7) -> None:
        style = f'stroke="{COLOURS[0]}" stroke-width="{size}" stroke-linecap="round"'
        self.path([step for point in points for step in (point, (nan, nan))], style)

    def marks(self, points: Points, name: str) -> None:
        """Draw squares that stand out from the dots, with a key in the legend."""
        style = f'stroke="{COLOURS[1]}" stroke-width="10" stroke-linecap="square"'
        self.path([step for point in points for step in (point, (nan, nan))], style)
        self._key(name, "m14 0h0", style)

    def series(self, points: Points, name: str, style: str | None = None) -> None:
        """Draw a line with its key in the legend, in the next colour unless given a style."""
        if style is None:
            colour, dash = COLOURS[self._keys], DASHES[self._keys]
            style = f'stroke="{colour}" stroke-width="2" stroke-dasharray="{dash}"'
        self.path(points, style)
        self._key(name, "h28", style)

    def _key(self, name: str, stroke: str, style: str) -> None:
        y = TOP + HEIGHT + 55 + 16 * self._keys
        self._parts.append(f'<path d="M{LEFT} {y - 4}{stroke}" {style}/>')
        self._text(LEFT + 34, y, name, "start")
        self._keys += 1

    def svg(self) -> Svg:
        width, height = LEFT + self._width + 30, TOP + HEIGHT + 52 + 16 * self._keys
        return Svg(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12"'
            f' fill="#222" style="vertical-align:top"><title>{_safe(self._title)}</title>'
            f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(self._parts)}</svg>'
        )
