"""A grid of who beats whom."""

from matplotlib.patches import Rectangle

from analysis.charts import style
from analysis.charts.canvas import GAP, NAME_SHARE, TICKS_HEIGHT, Canvas
from analysis.charts.panels import Matrix

ROW = 0.42  # inches
MAX_IN_FULL = 8  # columns; more leave no room for a percent sign


def draw_matrix(canvas: Canvas, panel: Matrix) -> None:
    """Columns are numbered as the rows are, since their names would not fit."""
    count, room = len(panel.names), canvas.room * (NAME_SHARE + 0.06)
    names = [style.wrap(f"{n}. {name}", room, lines=1) for n, name in enumerate(panel.names, 1)]
    left = canvas.left + max(map(style.width_of, names)) + GAP
    canvas.y += TICKS_HEIGHT
    top, axes = canvas.y, canvas.plot(left, canvas.right, ROW * count)
    axes.set(xlim=(0, count), ylim=(count, 0), yticks=[])
    axes.xaxis.tick_top()
    axes.set_xticks([n + 0.5 for n in range(count)], [f"v {n + 1}" for n in range(count)])
    for y, name in enumerate(names):
        canvas.put(canvas.left, top + (y + 0.5) * ROW * canvas.stretch, name)
    for (row, column), dot in panel.squares.items():
        x, y = panel.names.index(column), panel.names.index(row)
        colour = style.VERDICT_COLOURS.get(dot.appearance, style.GRID)
        axes.add_patch(Rectangle((x, y), 1, 1, facecolor=colour, edgecolor="white", lw=2))
        text = panel.scale.text(dot.value, 0).removesuffix("%" if count > MAX_IN_FULL else "")
        text_style = {"ha": "center", "va": "center_baseline", "c": style.ink_on(colour)}
        axes.text(x + 0.5, y + 0.5, text, text_style)
