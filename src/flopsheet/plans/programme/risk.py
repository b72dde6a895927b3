"""How far the cost could be off."""

from typing import Any

from flopsheet.engine.logic import ratio
from flopsheet.engine.ops import smaller, sqrt, where
from flopsheet.engine.steps import PRICE
from flopsheet.engine.tables import Book
from flopsheet.functions.training import HOURS_PER_DAY
from flopsheet.plans.programme.timeline import within


def together(total: Any, squares: Any, correlation: Any) -> Any:
    """Overruns combined as standard deviations are, where every two share one correlation.

    >>> [float(together(3 + 4, 3**2 + 4**2, correlation)) for correlation in (0, 1)]
    [5.0, 7.0]
    """
    return sqrt(correlation * total**2 + (1 - correlation) * squares)


def add_range(book: Book) -> None:
    totals, correlation = book.totals, book.settings["correlation"]
    loads = book["loads"]
    worth = book["timeline"].total("hour_worth", *within(loads["from"], loads["to"]))
    rate = where(loads["counts"] > 0, worth / loads["duration"] / HOURS_PER_DAY, 0)
    loads.step("on_demand", "On demand while it runs, an hour", rate, PRICE)
    _add_exposure(book, "plan", loads["gpu_hours"], loads["rent"])
    for key, label, shared in (
        ("contingency", "Contingency", correlation),
        ("if_independent", "Contingency if the loads were independent", 0),
        ("if_together", "Contingency if all loads overran together", 1),
    ):
        totals.step(key, label, _above(book, "plan", shared))
    totals.step("p90", "Cost with contingency (P90)", totals["cost"] + totals["contingency"])
    totals.step("p10", "Low cost (P10)", totals["cost"] - _below(book, "plan"))


def add_estimate_range(book: Book) -> None:
    """Only the hours still to run are at risk, so it narrows to nothing as the loads finish."""
    loads, totals = book["loads"], book.totals
    hours, estimate = loads["paid_left"], totals["estimate"]
    extra = loads["extra_rented"]
    rent = (hours - extra) * loads["rate_left"] * ratio(loads["rent"], loads["cost"])
    _add_exposure(book, "rest", hours, rent + extra * loads["extra_rate"])
    above = _above(book, "rest", book.settings["correlation"])
    totals.step("estimate_p10", "Low forecast (P10)", estimate - _below(book, "rest"))
    totals.step("estimate_p90", "High forecast (P90)", estimate + above)


def _add_exposure(book: Book, part: str, hours: Any, rent: Any) -> None:
    """Extra hours are rented on demand. Hours that are not needed save rent, and nothing else."""
    loads = book["loads"]
    spread, rate = loads["planned_spread"], loads["on_demand"]
    rent = loads.step(f"{part}_rent", f"The {part}'s rental cost", rent)
    book.totals.step(f"{part}_rent", f"The {part}'s rental cost", loads.total(f"{part}_rent"))
    for key, label, value in (
        ("overrun", "overrun at its own P90", hours * rate * (spread - 1)),
        ("saving", "saving at its own P10", rent * (1 - 1 / spread)),
    ):
        value = loads.step(f"{part}_{key}", f"The {part}'s {label}", value)
        loads.step(f"{part}_{key}_squared", "The same, squared", value**2, "0.00E+00")


def _above(book: Book, part: str, correlation: Any) -> Any:
    dearer = book.totals[f"{part}_rent"] * (book.settings["rent_spread"] - 1)
    return _combined(book, f"{part}_overrun", correlation, dearer) * (1 + book.settings["overhead"])


def _below(book: Book, part: str) -> Any:
    rent, settings = book.totals[f"{part}_rent"], book.settings
    cheaper = rent * (1 - 1 / settings["rent_spread"])
    saving = _combined(book, f"{part}_saving", settings["correlation"], cheaper)
    return smaller(saving, rent) * (1 + settings["overhead"])


def _combined(book: Book, key: str, correlation: Any, in_rents: Any) -> Any:
    """The loads' risks, and then that in rents, which is independent of them."""
    loads = book["loads"]
    in_hours = together(loads.total(key), loads.total(f"{key}_squared"), correlation)
    return sqrt(in_hours**2 + in_rents**2)
