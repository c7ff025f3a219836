"""What the findings of all the observational studies share."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from analysis.margin import Margin
from analysis.report.finding import Finding
from analysis.studies.plain.measurement import Measurement
from analysis.studies.provenance import Provenance

OBSERVED = (
    "Observed, not caused: this was decided in play, and players who were already ahead may "
    "have chosen differently."
)
BY_SEAT = "Players are compared with others in the same seat, so a strong seat flatters no choice."
MIXED = "The players differ in strength, so each kind is compared with its own kind."


def finding_on(
    measured: Measurement,
    provenance: Provenance,
    answer: tuple[str, str],
    *,
    subtitle: str = "",
    notes: Sequence[str] = (),
    observed: bool = True,
    section: str = "Strategy",
    **more: Any,
) -> Finding:
    """The finding on a question. `answer` is its title and detail. Empty notes are left out."""
    question = measured.question
    return Finding(
        name=question.name,
        question=question.text,
        title=answer[0],
        detail=answer[1],
        provenance=provenance,
        subtitle=f"{subtitle} Observed, not caused." if observed else subtitle,
        notes=list(filter(None, [question.note, *notes])),
        observed=observed,
        section=section,
        **more,
    )


def unanswered(measured: Measurement, provenance: Provenance, why: str) -> Finding:
    answer = "These games do not say", why
    return finding_on(measured, provenance, answer, observed=False, table=pd.DataFrame())


def fair_share(measured: Measurement) -> dict[str, float]:
    return {"fair share": 1 / measured.sample.plan.players}


def verdict_note(rows: int, margin: Margin, unit: str = "percentage point") -> str:
    correction = f", widened for the {rows:,} rows compared" if rows > 1 else ""
    return (
        f"Intervals are 95%. A verdict rests on the difference's interval{correction}. It is "
        f"equivalent if all of that is within {margin.text(unit)} of 0, and unsure if a part is."
    )
