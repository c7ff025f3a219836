"""How often does the leader at half time win, and how much is luck?"""

from analysis.charts.panels import WIN_RATE, Dot, Dots, Scale
from analysis.report.finding import Finding
from analysis.report.plain.answer import Answer, difference_text, rate_cells, with_interval
from analysis.studies.plain.luck import Leader, LuckShares
from analysis.studies.plain.measurement import TableRow, records
from analysis.studies.provenance import Provenance

EXPLAINED = Scale("share of the variation in who wins", percent=True)
DRAWN = ("place", "win_rate", "low", "high", "verdict", "reference")
# A title states the share of luck only if its interval is this narrow, and says "almost all" above
# the second.
MAX_INTERVAL_WIDTH, ALMOST_ALL = 0.3, 0.95


class LeaderAnswer(Answer[Leader]):
    section = "Luck"

    def finding(self, provenance: Provenance) -> Finding:
        rows = records(table := self.measured.table())
        if not rows:
            return self.nothing(provenance, "No game reached half time before its last round.")
        dots = [Dot(*(row[column] for column in DRAWN)) for row in rows]
        ends = [f"{row['place']} {with_interval(row)}" for row in rows[:1] + rows[1:][-1:]]
        share, usual = (WIN_RATE.text(rows[0][name], 0) for name in ("win_rate", "reference"))
        who = rows[0]["place"] + ("" if "leader" in rows[0]["place"] else " player")
        return self.state(
            provenance,
            f"The {who} at half time wins {share}, where the seat alone gives {usual}",
            f"Win rates: {'; '.join(ends)}.",
            table,
            [
                {"at half time": row["place"], **rate_cells(row)}
                | {"over their seats": difference_text(row), "verdict": row["verdict"]}
                for row in rows
            ],
            panels=[Dots(dots, WIN_RATE, {"fair share": self.fair_share})],
            subtitle="Win rate by place at half time; 95% intervals. Ticks: the seats alone.",
            notes=["Players with equal scores share the higher place."],
            observed=True,
        )


class LuckAnswer(Answer[LuckShares]):
    section = "Luck"

    def finding(self, provenance: Provenance) -> Finding:
        if (table := self.measured.table()).empty:
            return self.nothing(provenance, "All of these rows ended alike.")
        rows = records(table)
        return self.state(
            provenance,
            *self._answer(rows),
            table,
            [self._cells(row) for row in rows],
            panels=[Dots([Dot(*row.values()) for row in rows], EXPLAINED)],
            subtitle="What accounts for who wins, with cautious 95% intervals.",
            notes=[
                "Each share is the part of the variance of winning that its source accounts for.",
                ""
                if self.sample.is_mixed
                else "Equal players leave nothing for skill to decide. To weigh it against luck, "
                "play a run with players of different strength.",
            ],
            observed=self.sample.is_observed(),
        )

    def _answer(self, rows: list[TableRow]) -> tuple[str, str]:
        first, rest = rows[0], rows[-1]
        parts = [f"{row['source']}, {with_interval(row, 'share', EXPLAINED)}" for row in rows]
        detail = f"Shares of the variation in who wins: {'; '.join(parts)}."
        if rest["high"] - rest["low"] > MAX_INTERVAL_WIDTH:
            return "Too few games to weigh luck", detail
        if self.sample.is_mixed:
            return f"Who played decides {EXPLAINED.text(first['share'], 0)} of the outcome", detail
        how = "almost all" if rest["low"] > ALMOST_ALL else EXPLAINED.text(rest["share"], 0)
        return f"Between equal players, {how} of the outcome is decided after the deal", detail

    def _cells(self, row: TableRow) -> TableRow:
        return {
            "source": row["source"],
            "share": EXPLAINED.text(row["share"]),
            "95% interval": EXPLAINED.span(row["low"], row["high"]),
        }
