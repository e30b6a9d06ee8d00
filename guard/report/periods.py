"""Cutting a stretch of time into the hours, days or weeks of a chart."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta

_HOUR, _DAY = 3600, 86400
_MOST_WEEKS = 110


@dataclass(frozen=True)
class Periods:
    unit: str
    starts: list[float]

    @classmethod
    def covering(cls, first: float, now: float) -> Periods:
        """Local periods that end with the current one. The first stands for all before it too."""
        end = datetime.fromtimestamp(now).replace(minute=0, second=0, microsecond=0)
        if now - first <= 2 * _DAY:
            hours = max(int((end.timestamp() - first) // _HOUR) + 2, 24)
            return cls("hour", [end.timestamp() - _HOUR * back for back in range(hours)][::-1])
        unit, days = ("day", 1) if now - first <= 92 * _DAY else ("week", 7)
        starts = [end.replace(hour=0) - timedelta(days=end.weekday() if unit == "week" else 0)]
        while len(starts) < 7 or (starts[-1].timestamp() > first and len(starts) < _MOST_WEEKS):
            starts.append(starts[-1] - timedelta(days=days))
        return cls(unit, [start.timestamp() for start in reversed(starts)])

    def labels(self) -> list[str]:
        layout = {"hour": "{0:%a %H:%M}", "day": "{0:%b} {0.day}", "week": "{0:%b} {0.day}, {0:%Y}"}
        return [layout[self.unit].format(datetime.fromtimestamp(start)) for start in self.starts]
