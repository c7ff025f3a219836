"""No text leaves the picture or runs into other text, whatever the names and numbers."""

import math
from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from analysis.charts.figure import draw
from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Bars, Chart, Curve, Dot, Dots, Lines, Scale

LONG = "heuristic:a/very/long/path/to/my $own$ player with spaces in its name.toml"
NAMES = [LONG, "W" * 80, r"$\frac{1}$", "tab\tand\nbreak"]
POINTS = Scale("points")
PANELS = {
    "dots": Dots(
        [Dot(name, 0.25, 0.1, 0.4, "equivalent") for name in NAMES]
        + [Dot("empty", math.nan, verdict="never taken")],
        WIN_RATE,
        {"fair share": 0.25, "all owners": 0.251},
        LONG,
    ),
    "no dots": Dots([], WIN_CHANGE, {"no effect": 0}),
    "lines": Lines(
        [Curve(name, [1, 2], [0.3, 0.25]) for name in NAMES], WIN_RATE, LONG, {"fair share": 0.25}
    ),
    "named x": Lines([Curve("", NAMES, [1, 2, math.nan, 4])], POINTS, "value"),
    "no lines": Lines([Curve("empty", [], [])], WIN_RATE, "round"),
    "bars": Bars({"a": dict(zip(NAMES, [50, 0, 0, -3], strict=True)), LONG: {LONG: 9}}, POINTS),
}


def text_boxes(figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    figure.draw(renderer)
    texts = list(figure.texts)
    for axes in figure.axes:
        low, high = sorted(axes.get_xlim())
        ticks = [tick for tick in axes.get_xticklabels() if low <= tick.get_position()[0] <= high]
        texts += [*axes.texts, *ticks, *axes.get_yticklabels()]
    return [(t.get_text(), Text.get_window_extent(t, renderer)) for t in texts if t.get_text()]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [None, 0.75])
@pytest.mark.parametrize("name", PANELS)
def test_text_stays_inside_and_apart(name, shape):
    figure = draw(Chart(f"{LONG} wins most often", LONG, [PANELS[name]], LONG * 2), shape)
    boxes = text_boxes(figure)
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
    for (one, box), (other, other_box) in combinations(boxes, 2):
        assert not box.padded(-2.5).overlaps(other_box.padded(-2.5)), (one, other)


def test_panels_of_one_scale_share_their_axis():
    panels = [Dots([Dot("a", value, value - 0.1, value + 0.1)], WIN_RATE) for value in (0.2, 0.7)]
    first, second = draw(Chart("", "", panels, "")).axes
    low, high = first.get_xlim()
    assert (low, high) == second.get_xlim()
    assert low < 0.1 and high > 0.8


def test_long_names_can_still_be_told_apart():
    dots = [Dot(f"{LONG}.{ending}", 0.25) for ending in ("one", "two")]
    texts = [text.get_text() for text in draw(Chart("", "", [Dots(dots, WIN_RATE)], "")).texts]
    assert [text[-3:] for text in texts if text.startswith("heuristic")] == ["one", "two"]


def test_figures_in_words():
    assert [WIN_CHANGE.text(x) for x in (0.0123, -0.0001, -0.05)] == ["+1.2", "0.0", "−5.0"]
    assert POINTS.span(21.26, 21.31) == "21.26 to 21.31"
