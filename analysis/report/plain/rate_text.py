"""A table of `Rates` for people: its columns and the notes beneath it."""

import math
from dataclasses import replace

import pandas as pd

from analysis.charts.panels import WIN_RATE, Scale
from analysis.report.finding import DIFFERENCE, GAMES, VERDICT, Column, Finding, Row
from analysis.report.plain.answer import BY_SEAT, MIXED, OBSERVED, verdict_note
from analysis.stats.contrasts import MIN_OBSERVED
from analysis.studies.plain.rates import RARE_SHARE, Rates
from analysis.studies.plain.sample import Sample
from analysis.studies.provenance import Provenance, assumed_keys
from analysis.words import capital, listed
from simulator.declaration.board_game import NONE, Factor

# An option that is too rare to rank is "hardly taken" below this share, else the run is too short.
SELDOM_TAKEN = 0.1


def rates_finding(rates: Rates, provenance: Provenance) -> Finding:
    """The plain table, in the order of its levels."""
    table, sample = rates.table(), rates.sample
    rows = [
        {**row, "verdict": verdict_text(rates, row)}
        | {f"{column} name": _name(rates, column, row[column]) for column in rates.by}
        for row in table.to_dict("records")
    ]
    title = f"{capital(scale_of(rates).label)} by {listed(rates.by)}"
    notes = rate_notes(rates, table)
    if len(rates.by) == 1 and (factor := sample.factor(rates.by[0])):
        absent = never_taken(rates, factor, table)
        notes += [f"Never taken: {listed(absent)}."] if absent else []
    return Finding(
        name="stats",
        question=title,
        title=title,
        provenance=provenance,
        table=table,
        rows=rows,
        columns=[*(Column(each, f"{each} name") for each in rates.by), *columns_of(rates, table)],
        notes=notes,
        observed=rates.observed,
    )


def scale_of(rates: Rates) -> Scale:
    if rates.metric == "win":
        return WIN_RATE
    return Scale(f"{'share with' if rates.is_share else 'mean'} {rates.metric}", rates.is_share)


def columns_of(rates: Rates, table: pd.DataFrame) -> list[Column]:
    scale, share = scale_of(rates), "taken" if "taken" in table else "share"
    columns = [GAMES, Column(share, share, WIN_RATE)]
    columns.append(Column(f"{scale.label} (95% interval)", rates.value_column, scale, ""))
    if "fair_share" in table:
        columns.append(Column("fair share", "fair_share", scale))
    if (table["compared_with"] != "fair share").any():
        columns.append(Column("others" if rates.choice else "average", "reference", scale))
    return [*columns, DIFFERENCE._replace(scale=replace(scale, signed=True)), VERDICT]


def verdict_text(rates: Rates, row: Row) -> str:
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
