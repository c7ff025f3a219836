"""Lengths of time, as people say them."""

UNITS = {"year": 365 * 86_400, "day": 86_400, "h": 3600, "min": 60}


def format_duration(seconds: float) -> str:
    for unit, length in UNITS.items():
        if seconds >= 2 * length:
            plural = "s" if length > 3600 else ""
            return f"{seconds / length:,.{int(unit != 'min')}f} {unit}{plural}"
    return f"{seconds:.{int(seconds < 10)}f} s"
