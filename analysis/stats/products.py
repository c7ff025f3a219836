"""The compiled loop that sums a batch's rows within their units, and multiplies those sums."""

from simulator.engine.kernels import kernel
from simulator.engine.records import Array, Int64, Record


class Total(Record):
    """The running sums of one column."""

    sum: float
    present: float  # the number of units in which the column is not 0
    own: float  # its sum in the current unit
    unit: Int64  # the last unit that had the column, counted from 1 over all batches


@kernel
def add_rows(
    units: Array[int],
    cells: Array[int],
    values: Array[float],
    first_unit: int,
    totals: Array[Total],
    halves: Array[float],
    touched: Array[int],
) -> None:
    """Add a batch of rows to the totals and the cross-products.

    A cell has a column that counts its rows, and one for each of `values`, which lie end to end.
    `halves` is a square in which each pair of columns fills one side: adding its transpose gives
    the cross-products. `touched` is scratch space for the columns of one unit.
    """
    rows, width, count = len(units), len(totals), 0
    stride = 1 + len(values) // max(rows, 1)
    for row in range(rows):
        unit = first_unit + units[row] + 1
        for offset in range(stride):
            amount = values[(offset - 1) * rows + row] if offset else 1.0
            column = cells[row] * stride + offset
            total, touched[count] = totals[column], column
            is_new = (total.unit != unit) & (amount != 0)
            count += int(is_new)
            total.unit += (unit - total.unit) * int(is_new)
            total.own += amount
        if row + 1 < rows and units[row + 1] == units[row]:
            continue
        for index in range(count):
            total, line = totals[touched[index]], touched[index] * width
            own, total.own = total.own, 0.0
            total.sum += own
            total.present += int(own != 0)
            halves[line + touched[index]] += own * own / 2
            for other in range(index + 1, count):
                halves[line + touched[other]] += own * totals[touched[other]].own
        count = 0
