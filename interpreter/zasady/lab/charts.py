"""The report's charts, drawn by Matplotlib as SVG whose text stays text."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import matplotlib
from attrs import frozen
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from zasady.lab.estimates import Estimate

BLUE, ORANGE, GREY, INK = "#2667a8", "#c8601a", "#8b95a1", "#28323c"
_PALE = "#a9c7e4"
_DASHED: Any = {"color": INK, "linestyle": (0, (3, 3)), "linewidth": 0.9}
_LONGEST_LABEL = 28
_MOST_BINS = 30
_STYLE: Any = {
    "svg.fonttype": "none",
    # A $ in a card's name is not mathematics.
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": "#c5ccd4",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e8ebef",
    "xtick.color": "#c5ccd4",
    "ytick.color": "#c5ccd4",
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
}


@frozen
class Point:
    label: str
    estimate: Estimate | None
    colour: str = BLUE


@frozen
class Spot:
    column: int
    value: float
    low: float
    high: float
    label: str
    is_new: bool


class Charts:
    """One page's charts, whose ids must differ from one another."""

    def __init__(self) -> None:
        self._drawn = 0

    def shares(self, points: Sequence[Point], even: float | None) -> str:
        def draw(axes: Axes) -> None:
            for row, point in enumerate(points):
                if found := point.estimate:
                    axes.barh(row, found.value, height=0.6, color=_PALE if point.colour == BLUE else "#d5dae0")
                    axes.plot(_ends(found), [row, row], color=INK, linewidth=1.4)
            _rows(axes, points, even)
            axes.set_xlim(0, min(1, axes.get_xlim()[1] * 1.05))

        return self._svg(draw, 4.8, 0.7 + 0.36 * len(points))

    def rates(self, points: Sequence[Point], even: float, limits: tuple[float, float]) -> str:
        def draw(axes: Axes) -> None:
            for row, point in enumerate(points):
                if found := point.estimate:
                    axes.plot(_ends(found), [row, row], color=point.colour, linewidth=1.6, alpha=0.55)
                    axes.plot([found.value], [row], "o", color=point.colour, markersize=5.5, clip_on=False)
            _rows(axes, points, even)
            axes.set_xlim(*limits)

        return self._svg(draw, 4.8, 0.6 + 0.24 * len(points))

    def spread(self, series: Mapping[str, Counter[int]], unit: str) -> str:
        """One histogram, or two on the same bins."""

        def draw(axes: Axes) -> None:
            values = [value for counts in series.values() for value in counts]
            bins = min(_MOST_BINS, 5 + math.isqrt(min(counts.total() for counts in series.values())))
            least, width = min(values), math.ceil((max(values) - min(values) + 1) / bins)
            # Lengths often come in whole rounds, and bins of an odd width would then look like a comb.
            step = math.gcd(*(value - least for value in values)) or 1
            width = math.ceil(width / step) * step
            edges = [edge - step / 2 for edge in range(least, max(values) + width + 1, width)]
            for index, (label, counts) in enumerate(series.items()):
                weights = [counts[value] / counts.total() for value in sorted(counts)]
                look: Any = {"color": _PALE, "edgecolor": "white", "linewidth": 0.5}
                if index:
                    look = {"color": ORANGE, "histtype": "step", "linewidth": 1.6}
                axes.hist(sorted(counts), edges, weights=weights, label=label, **look)
            if len(series) > 1:
                axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0, borderpad=0)
            axes.set_xlabel(unit)
            axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
            _in_percent(axes.yaxis)
            axes.grid(axis="y")

        return self._svg(draw, 4.8, 2.4)

    def trend(self, points: Sequence[Point], axis: str, *, rate: bool, evens: Sequence[float]) -> str:
        """A figure at each value of a sweep, and perhaps the average player's at each."""

        def draw(axes: Axes) -> None:
            is_numeric = all(re.fullmatch(r"-?\d{1,13}", point.label) for point in points)
            places = [int(point.label) if is_numeric else index for index, point in enumerate(points)]
            known = [(place, it.estimate, it.colour) for place, it in zip(places, points, strict=True) if it.estimate]
            if is_numeric:
                line = sorted((place, found.value) for place, found, _ in known)
                axes.plot([x for x, _ in line], [y for _, y in line], color=_PALE, linewidth=1.4)
            for place, found, colour in known:
                axes.plot([place, place], _ends(found), color=colour, linewidth=1.6, alpha=0.55)
                axes.plot([place], [found.value], "o", color=colour, markersize=5.5, clip_on=False)
            reach = 0.35 * min((b - a for a, b in pairwise(sorted(places))), default=1)
            for place, even in zip(places, evens, strict=False):
                axes.plot([place - reach, place + reach], [even, even], **_DASHED)
            every = math.ceil(len(points) / 7) if is_numeric else 1
            labels = [_short(point.label) for point in points[::every]]
            slant: Any = {"rotation": 30, "ha": "right"} if sum(map(len, labels)) > 22 else {}
            axes.set_xticks(places[::every], labels, **slant)
            axes.margins(x=0.08 if is_numeric else 0.25, y=0.12)
            axes.set_xlabel(_short(axis))
            axes.grid(axis="y")
            if rate:
                _in_percent(axes.yaxis)
                low, high = axes.get_ylim()
                axes.set_ylim(max(low, -0.01), min(high, 1.01))

        return self._svg(draw, 2.55, 2.2)

    def scatter(self, spots: Sequence[Spot], band: tuple[float, float] | None, across: str, up: str) -> str:
        """The spots of one column stand side by side, from the highest."""

        def draw(axes: Axes) -> None:
            columns = sorted({spot.column for spot in spots})
            if band:
                axes.axhspan(*band, color="#e9f1fa", linewidth=0)
            axes.axhline(0, **_DASHED)
            labels = []
            for place, column in enumerate(columns):
                own = sorted((spot for spot in spots if spot.column == column), key=lambda spot: -spot.value)
                for number, spot in enumerate(own):
                    x, colour = place - 0.45 + 0.9 * (number + 0.5) / len(own), ORANGE if spot.is_new else BLUE
                    axes.plot(
                        [x, x], [spot.low, spot.high], color=colour, linewidth=1.2, alpha=0.5 if spot.is_new else 0.2
                    )
                    axes.plot([x], [spot.value], "D" if spot.is_new else "o", color=colour, markersize=4.5)
                    labels += [(x, spot, colour)] if spot.label else []
                axes.axvline(place + 0.5, color="#dde2e8", linewidth=0.8)
            axes.set_xlim(-0.5, len(columns) - 0.5)
            axes.set_xticks(range(len(columns)), [str(column) if across else "" for column in columns])
            axes.tick_params(axis="x", length=0)
            axes.set_xlabel(across)
            axes.set_ylabel(up)
            _name_spots(axes, labels)

        return self._svg(draw, 9.6, 5.2)

    def _svg(self, draw: Callable[[Axes], None], width: float, height: float) -> str:
        self._drawn += 1
        text = io.StringIO()
        with _styled(f"chart {self._drawn}"):
            figure = Figure(figsize=(width, height), layout="constrained")
            draw(figure.add_subplot())
            figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        svg = text.getvalue()
        # Groups' ids repeat in every chart and nothing refers to them; nor does a page need the namespaces.
        svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
        return re.sub(r' xmlns(:xlink)?="[^"]*"', "", svg, count=2)


@contextmanager
def _styled(salt: str) -> Iterator[None]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        # The user's own settings, such as TeX for text, must not reach the report.
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"svg.hashsalt": salt})
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _name_spots(axes: Axes, labels: Sequence[tuple[float, Spot, str]]) -> None:
    """Each name goes to the nearest place above its spot that no other has taken."""
    taken: list[Any] = []
    for x, spot, colour in sorted(labels, key=lambda label: label[1].value):
        side = -1 if x > 0.88 * axes.get_xlim()[1] else 1
        look: Any = {"color": colour, "fontsize": 8, "ha": "left" if side > 0 else "right"}
        name = axes.annotate(_short(spot.label), (x, spot.value), (5 * side, 3), textcoords="offset points", **look)
        while name.get_window_extent().count_overlaps(taken):
            name.set_y(name.get_position()[1] + 3)
        taken.append(name.get_window_extent())


def _rows(axes: Axes, points: Sequence[Point], even: float | None) -> None:
    axes.set_yticks(range(len(points)), [_short(point.label) for point in points])
    axes.set_ylim(len(points) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, pad=6)
    axes.grid(axis="x")
    _in_percent(axes.xaxis)
    if even is not None:
        axes.axvline(even, **_DASHED)


def _in_percent(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 4):g}%")


def _ends(estimate: Estimate) -> list[float]:
    return [estimate.value if end is None else end for end in (estimate.low, estimate.high)]


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
