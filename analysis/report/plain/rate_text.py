"""A table of `Rates` for people: its cells and the notes beneath it."""

import math

import pandas as pd

from analysis.charts.panels import WIN_RATE, Scale
from analysis.report.finding import Finding
from analysis.report.plain.answer import BY_SEAT, MIXED, OBSERVED, difference_text, verdict_note
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.studies.plain.measurement import TableRow, records
from analysis.studies.plain.rates import RARE_SHARE, Rates
from analysis.studies.plain.sample import Sample
from analysis.studies.provenance import Provenance, assumed_keys
from analysis.words import capital, listed
from simulator.declaration.board_game import NONE, Factor

# An option taken in a smaller share of games is "hardly taken". Above it, the run is just too
# short.
SELDOM_TAKEN = 0.1


def rates_finding(rates: Rates, provenance: Provenance) -> Finding:
    """The plain table, in the order of its levels."""
    table, sample = rates.table(), rates.sample
    shown = [
        {column: _name(rates, column, row[column]) for column in rates.by} | cells(rates, row)
        for row in records(table)
    ]
    title = f"{capital(scale_of(rates).label)} by {listed(rates.by)}"
    notes = rate_notes(rates, table)
    if len(rates.by) == 1 and (factor := sample.factor(rates.by[0])):
        absent = never_taken(rates, factor, table)
        notes += [f"Never taken: {listed(absent)}."] if absent else []
    return Finding(
        "stats", title, title, "", table, pd.DataFrame(shown), provenance,
        notes=notes, observed=rates.observed,
    )  # fmt: skip


def scale_of(rates: Rates) -> Scale:
    if rates.metric == "win":
        return WIN_RATE
    return Scale(f"{'share with' if rates.is_share else 'mean'} {rates.metric}", rates.is_share)


def cells(rates: Rates, row: TableRow) -> dict[str, str]:
    scale, texts = scale_of(rates), {"games": f"{row['n']:,}"}
    share = "taken" if "taken" in row else "share"
    texts[share] = WIN_RATE.text(row[share])
    texts[scale.label] = scale.text(row[rates.value_column])
    texts["95% interval"] = scale.span(row["low"], row["high"])
    if "fair_share" in row:
        texts["fair share"] = scale.text(row["fair_share"])
    if row["compared_with"] != "fair share":
        texts["others" if rates.choice else "average"] = scale.text(row["reference"])
    return texts | {"difference": difference_text(row, scale), "verdict": verdict_text(rates, row)}


def verdict_text(rates: Rates, row: TableRow) -> str:
    if not row["rare"]:
        return str(row["verdict"])
    if "taken" in row and rates.choice and not math.isnan(row["taken"]):
        return "hardly taken" if row["taken"] < SELDOM_TAKEN else "too few games"
    return "too rare" if row["share"] < RARE_SHARE else "too few games"


def never_taken(rates: Rates, factor: Factor, table: pd.DataFrame) -> list[str]:
    if factor.dealt or factor.name in rates.sample.filter_columns:
        return []
    absent = [level for level in factor.levels if level not in set(table[factor.name])]
    return [rates.sample.label(factor.name, level) for level in absent]


def rate_notes(rates: Rates, table: pd.DataFrame) -> list[str]:
    sample, notes = rates.sample, [OBSERVED] if rates.observed else []
    if rates.choice:
        notes += [_sibling_note(rates, table), BY_SEAT if rates.is_by_seat else ""]
    elif rates.is_narrowed:
        notes.append("Each row is compared with the average of all rows that meet the filter.")
    if sample.is_mixed and rates.by != ["bot"]:
        notes.append(f"{MIXED} The fair share allows for who played.")
    if table["rare"].any():
        notes.append(
            f"Rows under {MIN_OBSERVED} games, and options taken in under {RARE_SHARE:.0%} of "
            "games, are not ranked."
        )
    notes += [assumption(sample, column) for column in rates.by]
    unit = "percentage point" if rates.is_share else ""
    return [note for note in (*notes, verdict_note(len(table), rates.margin, unit)) if note]


def assumption(sample: Sample, column: str) -> str:
    """The warning that a factor's results need while its values are stand-ins."""
    edition, factor = sample.plan.edition, sample.factor(column)
    if not factor or not assumed_keys(edition, factor.rests_on):
        return ""
    warning = f"This result rests on assumed values of the {factor.plural}."
    return f"{warning} {factor.caveat(edition.values)}".strip()


def _sibling_note(rates: Rates, table: pd.DataFrame) -> str:
    rest = [column for column in rates.by if column != rates.choice]
    alike = f" with the same {listed(rest)}" if rest else ""
    factor = rates.sample.factor(rates.choice)
    if not factor or factor.players_who:
        return f"Each option that was taken is compared with the players{alike} who took another."
    ending = ", and owning none with owning any." if NONE in set(table[rates.choice]) else "."
    if factor.flags:
        return (
            f"A player counts under each {factor.title} owned. Since those who own more may have "
            f"been ahead, each one's owners are compared with the players{alike} who own as many "
            f"{factor.plural} but not that one{ending}"
        )
    others = f"the owners of the other {factor.plural}{alike}"
    return f"Each {factor.title} is compared with {others}{ending}"


def _name(rates: Rates, column: str, level: object) -> str:
    label = rates.sample.label(column, level)
    factor = rates.sample.factor(column)
    return f"{label} ({level})" if factor and factor.dealt and str(level) not in label else label
