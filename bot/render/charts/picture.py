"""Charts, one under another in a single picture."""

import math
from collections.abc import Sequence
from itertools import cycle, pairwise

from PIL import Image

from bot.render.charts.axes import Frame, Scale, draw_title
from bot.render.charts.model import BarChart, Bars, Chart, Histogram, Line, LineChart
from bot.render.colours import CORAL, GOLD, GREY, INK, MINT, SKY, SLATE, WHITE, Colour, mix
from bot.render.png import encode
from bot.render.sketch import WIDTH, Point, Sketch

_SERIES = (SKY, GOLD, MINT, CORAL, WHITE)
_BAND_OPACITY = 0.22


def draw(chart: Chart, *more: Chart) -> bytes:
    images = [_sketch(each).finish() for each in (chart, *more)]
    whole, top = Image.new("RGB", (WIDTH, sum(image.height for image in images))), 0
    for image in images:
        whole.paste(image, (0, top))
        top += image.height
    return encode(whole.quantize(256, Image.Quantize.FASTOCTREE))


def _sketch(chart: Chart) -> Sketch:
    if _is_empty(chart):
        sketch = Sketch(WIDTH, 200, SLATE, scale=2)
        draw_title(sketch, chart.title)
        sketch.text((WIDTH / 2, 126), "Nothing to show yet", 32, GREY)
        return sketch
    if isinstance(chart, LineChart):
        return _lines(chart)
    return _bars(chart) if isinstance(chart, BarChart) else _histogram(chart)


def _is_empty(chart: Chart) -> bool:
    if isinstance(chart, LineChart):
        return not any(line.ys for line in chart.lines)
    return not any(each.values for each in chart.series)


def _colours(series: Sequence[Line | Bars]) -> list[Colour]:
    return [each.colour or colour for each, colour in zip(series, cycle(_SERIES))]


def _lines(chart: LineChart) -> Sketch:
    lines = list(zip(chart.lines, _colours(chart.lines), strict=True))
    key = [(line.label, colour) for line, colour in lines]
    levels = [marker.y for marker in chart.markers] + ([] if chart.baseline is None else [chart.baseline])
    for line, colour in lines:
        levels += line.ys
        for depth, band in enumerate(line.bands, 1):
            levels += [*band.low, *band.high]
            key.append((band.label, mix(colour, SLATE, (1 - _BAND_OPACITY) ** depth)))
    x = Scale.over(value for line in chart.lines for value in line.xs)
    y = Scale.over(chart.y_range) if chart.y_range else Scale.over(levels).padded()
    frame = Frame(
        chart.title,
        key,
        x,
        Scale(y.low, y.high, y.whole and not chart.y_range),
        chart.y_format,
        chart.x_label,
    )
    frame.number_x(chart.x_format)
    for line, colour in lines:
        for band in line.bands:
            outline = _path(frame, line.xs, band.low) + _path(frame, line.xs, band.high)[::-1]
            if len(outline) > 2:
                frame.sketch.wash(outline, colour, _BAND_OPACITY)
    if chart.baseline is not None:
        frame.dashes(frame.at(x.low, chart.baseline), frame.at(x.high, chart.baseline))
    for line, colour in lines:
        if path := _path(frame, line.xs, line.ys):
            frame.sketch.line([path[0], *path], colour, 5 if len(path) < 300 else 3)
            frame.sketch.disc(path[-1], 7, colour)
    for marker in chart.markers:
        frame.sketch.disc(frame.at(marker.x, marker.y), 21 if marker.label else 11, CORAL, SLATE)
        frame.sketch.text(frame.at(marker.x, marker.y), marker.label, 28, INK, weight="Black")
    return frame.sketch


def _path(frame: Frame, xs: Sequence[float], ys: Sequence[float]) -> list[Point]:
    """The points, thinned to the highest and lowest in every two pixels so that no peak is lost."""
    columns: dict[int, list[Point]] = {}
    for x, y in zip(xs, ys, strict=True):
        if math.isfinite(x) and math.isfinite(y):
            point = frame.at(x, y)
            columns.setdefault(int(point[0]) // 2, []).append(point)
    path = []
    for points in columns.values():
        heights = [y for _, y in points]
        kept = {heights.index(min(heights)), heights.index(max(heights)), len(points) - 1}
        path += [points[position] for position in sorted(kept)]
    return path


def _bar_frame(
    chart: BarChart | Histogram, x: Scale, expected: Sequence[float] = (), name: str = ""
) -> Frame:
    key = [(each.label, colour) for each, colour in zip(chart.series, _colours(chart.series), strict=True)]
    y = Scale.over([0, *expected, *(value for each in chart.series for value in each.values)]).padded()
    return Frame(chart.title, [*key, (name, WHITE)], x, y, chart.y_format, chart.x_label)


def _bar(frame: Frame, start: float, end: float, value: float, colour: Colour) -> None:
    if value and math.isfinite(value):
        (left, top), (right, bottom) = frame.at(start, max(value, 0)), frame.at(end, min(value, 0))
        gap = 1 if right - left > 5 else 0
        frame.sketch.box((left + gap, min(top, bottom - 2), right - gap, bottom), colour)


def _bars(chart: BarChart) -> Sketch:
    name = chart.expected_label if chart.expected else ""
    frame = _bar_frame(chart, Scale(0, max(1, len(chart.labels))), chart.expected, name)
    frame.label_x([(slot + 0.5, label) for slot, label in enumerate(chart.labels)])
    for nth, (series, colour) in enumerate(zip(chart.series, _colours(chart.series), strict=True)):
        width = 0.76 / len(chart.series)
        for slot, value in enumerate(series.values):
            start = slot + 0.12 + nth * width
            _bar(
                frame, start, start + width, value, CORAL if value < 0 and len(chart.series) == 1 else colour
            )
    for slot, value in enumerate(chart.expected):
        if math.isfinite(value):
            (left, y), (right, _) = frame.at(slot + 0.05, value), frame.at(slot + 0.95, value)
            frame.sketch.box((left, y - 4, right, y + 4), WHITE, 3, SLATE, 1)
    return frame.sketch


def _histogram(chart: Histogram) -> Sketch:
    frame = _bar_frame(chart, Scale.over([*chart.edges, *([] if chart.divide is None else [chart.divide])]))
    frame.number_x(chart.x_format)
    divide = chart.divide if chart.divide is not None and len(chart.series) == 1 else -math.inf
    for nth, (series, colour) in enumerate(zip(chart.series, _colours(chart.series), strict=True)):
        for (start, end), value in zip(pairwise(chart.edges), series.values, strict=True):
            width = (end - start) / len(chart.series)
            shade = CORAL if (start + end) / 2 < divide else colour
            _bar(frame, start + nth * width, start + (nth + 1) * width, value, shade)
    if chart.divide is not None:
        frame.dashes(frame.at(chart.divide, frame.y.low), frame.at(chart.divide, frame.y.high))
    return frame.sketch
