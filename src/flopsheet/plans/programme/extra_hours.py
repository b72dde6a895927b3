"""The hours that a load still needs beyond those that its plan has left, and what they cost.

A run that is late or slow goes on past its last day, when its commitment may have ended or have
other work. Gap work and standing loads keep their days, and take more GPUs.
"""

from typing import Any

from flopsheet.engine.logic import given, only, ratio
from flopsheet.engine.ops import larger, smaller, where
from flopsheet.engine.steps import DECIMAL
from flopsheet.engine.tables import INSTANT, Book
from flopsheet.functions.training import HOURS_PER_DAY

#: Less than this share of a load's hours is arithmetic's dust.
_DUST = 1e-6


def rent_extra_hours(book: Book, hours: Any) -> tuple[Any, Any]:
    """Those of these hours that find no idle GPUs, and their price on demand."""
    loads, line = book["loads"], book["timeline"]
    hours = where(hours > loads["gpu_hours"] * _DUST, hours, 0) * loads["counts"]
    hours = loads.step("extra_hours", "Extra GPU-hours needed", hours)
    is_short, runs_on = hours > 0, given(loads["paced_gpus"])
    today = book["chips"].at("today", loads["chip"])
    start = larger(where(runs_on, loads["to"], loads["from"]), today)
    start = loads.step("extra_from", "Extra hours start, day", only(is_short, start), DECIMAL)
    end = where(runs_on, start + hours / loads["cards"] / HOURS_PER_DAY, loads["to"])
    end = loads.step("extra_to", "Extra hours end, day", only(is_short, end), DECIMAL)

    def over_those_days(key: str) -> Any:
        """Unlike `timeline.within`, it takes in the row in which they end."""
        return line.total(
            key, ("middle", ">", start), ("from", "<", end - INSTANT), chip=loads["chip"]
        )

    # It is 0 after the programme's end, where no GPU is taken to be idle.
    span = where(is_short, over_those_days("hours"), 0)
    span = loads.step("extra_span", "Length of those Timeline rows, hours", span)
    idle = ratio(over_those_days("idle_hours"), span) * (end - start) * HOURS_PER_DAY
    rented = where(is_short, hours - smaller(idle, hours), 0)
    rented = loads.step("extra_rented", "Extra GPU-hours rented", rented)
    price = ratio(over_those_days("hour_worth"), span, loads["on_demand"])
    return rented, where(is_short, price, 0)
