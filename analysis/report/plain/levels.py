"""Which seat, board, card or option wins most?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from analysis.charts.panels import WIN_RATE
from analysis.report.finding import NAME, WINS, Column, Finding, Row
from analysis.report.plain import rate_text
from analysis.report.plain.answer import finding_on
from analysis.stats.intervals import DOWN, UP
from analysis.studies.plain.levels import Levels
from analysis.studies.provenance import Provenance
from analysis.words import capital, listed
from simulator.declaration.board_game import NONE
from simulator.declaration.questions import Choice

MAX_NAMED = 2  # levels in a title
VISIBLE = 0.0005  # a line nearer to the fair share would print as the same number


@dataclass(frozen=True)
class LevelWords:
    noun: str  # "seat"
    one: str  # "seat {}"
    players: str = ""  # "owners of {}", where it is the players that win and not the thing

    def claim(self, labels: Sequence[str], how: str) -> str:
        things = [self.one.format(label) for label in labels]
        if self.players:
            return capital(f"{self.players.format(listed(things, 'or'))} win {how}")
        return capital(f"{listed(things)} {'wins' if len(things) == 1 else 'win'} {how}")


def levels_finding(measured: Levels, provenance: Provenance) -> Finding:
    kind = ChoiceAnswer if isinstance(measured.question, Choice) else LevelsAnswer
    return kind(measured).finding(provenance)


class LevelsAnswer:
    section = "Balance"

    def __init__(self, measured: Levels) -> None:
        self.measured, self.sample = measured, measured.sample
        self.rates, self.column, self.factor = measured.rates, measured.column, measured.factor
        self.fair_share = 1 / self.sample.plan.players

    def finding(self, provenance: Provenance) -> Finding:
        rates, table = self.rates, self.measured.table()
        is_none = table[self.column] == NONE
        rows = list(map(self._row, table.to_dict("records")))
        ranked = [row for row in rows if row[self.column] != NONE and not row["rare"]]
        absent = rate_text.never_taken(rates, self.factor, table) if self.factor else []
        never: list[Row] = [{NAME: level, "n": 0, "verdict": "never taken"} for level in absent]
        shown = rows[: (~is_none).sum()] + never + rows[(~is_none).sum() :]
        drawn = [{NAME: r[NAME], "verdict": r["verdict"]} if r.get("rare") else r for r in shown]
        subtitle = f"Win rate by {self._wording.noun}, with 95% intervals."
        subtitle += " Ticks show what each is compared with." if self._has_own_references else ""
        reversals = [row for row in ranked if self._is_reversed(row, ranked, rows)]
        title = self._title(ranked, reversals, bool(table["rare"][~is_none].any()) or not ranked)
        details = [self._detail(ranked), *map(self._reversal, reversals)]
        return finding_on(
            self.measured,
            provenance,
            (title, " ".join(filter(None, details + self._asides(rows, absent)))),
            table=table,
            rows=shown,
            columns=[Column(self._wording.noun, NAME), *rate_text.columns_of(rates, table)],
            panels=[WINS.dots(drawn, self._lines(rows))],
            subtitle=subtitle,
            notes=rate_text.rate_notes(rates, table),
            observed=rates.observed,
            section=self.section,
            headline=not rates.observed,
        )

    @property
    def _wording(self) -> LevelWords:
        if self.column == "seat":
            return LevelWords("seat", "seat {}")
        if not self.factor:
            return LevelWords("player", "the {} player")
        title = self.factor.title
        if self.factor.dealt:
            return LevelWords(self.column, f"the {{}} {self.column}")
        if self.factor.players_who:
            return LevelWords(title, "{}", f"players who {self.factor.players_who}")
        return LevelWords(title, f"the {{}} {title}", "owners of {}")

    @property
    def _is_of_cards(self) -> bool:
        return self.factor is not None and not self.factor.players_who

    @property
    def _has_own_references(self) -> bool:
        """Whether each row is compared with players like its own, and not with one line."""
        return self.rates.is_by_seat or (self.sample.is_mixed and self.rates.observed)

    def _label(self, row: Row) -> str:
        return self.sample.label(self.column, row[self.column])

    def _row(self, row: Row) -> Row:
        name = f"seat {row['seat']}" if self.column == "seat" else self._label(row)
        name = f"no {self.factor.title}" if self.factor and row[self.column] == NONE else name
        tick = row["reference"] if self._has_own_references else math.nan
        return {**row, NAME: name, "tick": tick, "verdict": rate_text.verdict_text(self.rates, row)}

    def _lines(self, rows: list[Row]) -> dict[str, float]:
        lines = {"fair share": self.fair_share}
        if self._has_own_references:
            return lines
        average = rows[0]["reference"] if self.rates.is_narrowed else math.nan
        return lines | ({"average": average} if abs(average - self.fair_share) > VISIBLE else {})

    def _title(self, ranked: list[Row], reversals: list[Row], has_rare: bool) -> str:
        wording = self._wording
        plain = [row for row in ranked if row not in reversals]
        ups = [row for row in plain if row["verdict"] in UP]
        downs = [row for row in reversed(plain) if row["verdict"] in DOWN]
        here = " ranked here" if has_rare or self.column in self.sample.filter_columns else ""
        others = "others in their seats" if self.rates.choice else "average"
        others = "others who own as many" if self.factor and self.factor.flags else others
        if self.rates.choice:
            ups.sort(key=lambda row: -row["difference"])
            downs.sort(key=lambda row: row["difference"])
        rest = [row for row in ranked if ups and row is not ups[0]]
        if rest and not self.rates.choice and all(ups[0]["low"] > row["high"] for row in rest):
            title = wording.claim([self._label(ups[0])], "most often")
        elif ups or downs:
            labels = [self._label(row) for row in (ups or downs)[:MAX_NAMED]]
            title = wording.claim(labels, f"{'more' if ups else 'less'} often than {others}")
        elif reversals:
            title = f"No {wording.noun}{here} stands out both overall and like for like"
        elif ranked and all(row["verdict"] == "equivalent" for row in ranked):
            points = self.measured.margin.text()
            title = f"No {wording.noun}{here} is more than {points} from {others}"
        elif len(ranked) < 2 and has_rare:
            title = f"Too few games to rank by {wording.noun}"
        else:
            title = f"No {wording.noun}{here} clearly stands out"
        return title

    def _is_reversed(self, row: Row, ranked: list[Row], rows: list[Row]) -> bool:
        """Whether its verdict goes against the table's win rates, as in Simpson's paradox."""
        if len(ranked) < 2 or not self._has_own_references:
            return False
        if row["verdict"] in UP:
            return any(row["win_rate"] <= _rate_without(row, each) for each in (ranked, rows))
        return row["verdict"] in DOWN and row["win_rate"] >= _rate_without(row, ranked)

    def _reversal(self, row: Row) -> str:
        overall, alike = ("less", "more") if row["verdict"] in UP else ("more", "less")
        claim = self._wording.claim([self._label(row)], f"{overall} often than the rest overall")
        reference = WIN_RATE.text(row["reference"])
        return f"{claim}, but {alike} often like for like, against {reference}."

    def _detail(self, ranked: list[Row]) -> str:
        if not ranked:
            return ""
        best, worst = (
            f"{WINS.text(row)} for {self._wording.one.format(self._label(row))}"
            for row in (ranked[0], ranked[-1])
        )
        span = f"Win rates run from {best} down to {worst}"
        if len(ranked) == 1:
            span = f"The win rate is {best}"
        if self.rates.choice or self.rates.is_narrowed:
            return f"{span}."
        return f"{span}; a fair share is {WIN_RATE.text(self.fair_share)}."

    def _asides(self, rows: list[Row], absent: list[str]) -> list[str]:
        """Side remarks: owning any card against owning none, and the cards that are not ranked."""
        if not self.factor or not self._is_of_cards:
            return []
        asides = [
            f"Players with any {self.factor.title} win {WIN_RATE.text(self.rates.chooser_mean())}, "
            f"and those with none {WIN_RATE.text(row['win_rate'])}."
            for row in rows
            if row[self.column] == NONE and not row["rare"] and not math.isnan(row["reference"])
        ]
        rare = [self._label(row) for row in rows if row["rare"] and row[self.column] != NONE]
        asides += [f"Taken too seldom to rank: {listed(rare)}."] if rare else []
        return asides + ([f"Never taken: {listed(absent)}."] if absent else [])


class ChoiceAnswer(LevelsAnswer):
    """Ranks the options of a choice that the game declares, such as the opening."""

    section = "Strategy"

    @property
    def question(self) -> Choice:
        assert isinstance(self.measured.question, Choice)
        return self.measured.question

    @property
    def _wording(self) -> LevelWords:
        players = f"players who {self.question.players_who}"
        return LevelWords(self.column.replace("_", " "), "{}", players)

    def _asides(self, rows: list[Row], absent: list[str]) -> list[str]:
        return [
            f"The row '{self._label(row)}' is not ranked, and has {WINS.text(row)}."
            for row in rows
            if row[self.column] == NONE and not row["rare"]
        ]

    def _label(self, row: Row) -> str:
        return str(self.question.labels.get(row[self.column], row[self.column]))


def _rate_without(row: Row, rows: list[Row]) -> float:
    rest = [each for each in rows if each is not row]
    return float(sum(e["n"] * e["win_rate"] for e in rest) / sum(e["n"] for e in rest))
