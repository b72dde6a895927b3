"""The whole model, in the order that it is worked out."""

from dataclasses import dataclass, replace

import numpy as np

from flopsheet.engine.array_tables import ArrayBook
from flopsheet.engine.logic import blank, differs, first_day, month_of, same, upper
from flopsheet.engine.ops import all_of, any_of, given_or, round_down, where
from flopsheet.engine.steps import DATE, PRICE
from flopsheet.engine.tables import Book
from flopsheet.plans.programme import (
    actuals,
    approval,
    cap,
    capacity,
    decisions,
    fleet,
    loads,
    money,
    offers,
    prices,
    procurement,
    progress,
    review,
    risk,
    scenarios,
    timeline,
    variance,
)
from flopsheet.plans.programme.forms import GROUPS
from flopsheet.plans.programme.plan import Programme, with_settings
from flopsheet.plans.programme.settings import MOST_MONTHS, SETTINGS


@dataclass(frozen=True)
class Room:
    """How far a workbook can grow before it must be written again."""

    months: int
    #: The rows of one approval.
    approved: int


def calculate(programme: Programme) -> ArrayBook:
    book = _entered(programme)
    with np.errstate(all="ignore"):  # Both sides of every choice are worked out.
        work_out(book, Room(MOST_MONTHS, book["approvals"].size))
    return book


def calculate_cost(
    programme: Programme, *, with_cap: bool = False, like: Book | None = None
) -> ArrayBook:
    """Only as far as the plan's cost and cash, which is much quicker.

    A run that is the same in `like` is not worked out again.
    """
    book = _entered(programme, like)
    with np.errstate(all="ignore"):
        _cost_plan(book, Room(MOST_MONTHS, book["approvals"].size))
        if with_cap:
            cap.add_cap(book)
    return book


def _entered(programme: Programme, like: Book | None = None) -> ArrayBook:
    book = ArrayBook(SETTINGS, programme.settings, like)
    for form in programme.forms():
        book.enter(form.name, form.inputs, programme.rows[form.name])
    return book


def with_room_for_loads(programme: Programme) -> Programme:
    """A year, or as many more months as it takes for every load to end."""
    table = calculate_cost(programme)["loads"]
    open_ended = blank(table["days"]) & ((table["ends"] == 0) | (table["fills"] > 0))
    last = np.where(open_ended, table["begins"], table["last_day"])[table["counts"] > 0]
    start = programme.settings["start"]
    months = month_of(last.max(initial=start)) - month_of(start) + 1
    return with_settings(programme, months=max(float(months), 12))


def with_batches_in_order(programme: Programme) -> Programme:
    """By their first loads, whose days are not known until those that they follow are sized."""
    if not any("after" in load for load in programme.rows["loads"]):
        return programme
    order = np.argsort(calculate(programme)["batches"]["opens"], kind="stable")
    batches = [programme.rows["batches"][place] for place in order]
    return replace(programme, rows={**programme.rows, "batches": batches})


def work_out(book: Book, room: Room) -> None:
    _cost_plan(book, room)
    for step in (
        cap.add_cap,
        money.add_periods,
        money.add_allocation,
        procurement.add_owning,
        procurement.add_cheapest,
        offers.compare_offers,
        progress.add_progress,
        progress.question_rows,
        progress.question_loads,
        risk.add_range,
        actuals.add_estimate,
        actuals.add_outturn,
        actuals.add_calibration,
        risk.add_estimate_range,
        timeline.add_schedule,
        approval.add_workloads,
        approval.add_approved_months,
        approval.add_draft,
        variance.add_variance,
        review.add_batches,
        review.add_checklist,
        review.add_reconciliation,
        decisions.add_decisions,
        scenarios.add_stamp,
    ):
        step(book)


def _cost_plan(book: Book, room: Room) -> None:
    book.gate()
    _check_frame(book, room)
    fleet.check_fleet(book)
    prices.check_prices(book)
    offers.check_offers(book)
    loads.check_loads(book)
    progress.check_ledger(book)
    approval.read_approval(book, room.approved)
    book.gate()
    loads.size_loads(book)

    latest = book.totals.step("latest", "Last ledger date", book["ledger"].largest("date"), DATE)
    end = where(latest > 0, round_down(latest) + 1, book.settings["start"])
    book.totals.step("actuals_end", "Day after the actuals", end, DATE)
    capacity.add_months(book, room.months)
    for step in (
        fleet.price_chips,
        fleet.cost_commitments,
        capacity.add_supply,
        prices.date_prices,
        timeline.add_timeline,
        capacity.add_demand,
        capacity.add_needs,
        money.add_costs,
        money.add_cash,
    ):
        step(book)


def _check_frame(book: Book, room: Room) -> None:
    settings, totals, phases, batches = book.settings, book.totals, book["phases"], book["batches"]
    start = settings["start"]
    first = totals.step("first_month", "First month's number", month_of(start))
    end = totals.step("end", "Day after the end", first_day(first + settings["months"]), DATE)
    totals.step("days", "Days in the programme", end - start)
    foreign = all_of(*(differs(upper(settings["currency"]), dollars) for dollars in ("USD", "$")))
    per_usd = where(foreign, given_or(settings["per_usd"], 1), 1)
    totals.step("per_usd", "Exchange rate", per_usd, PRICE)
    phase = totals.step("phase", "Phase's row", phases.find(settings["phase"]))
    totals.refuse(
        (
            all_of(foreign, same(given_or(settings["per_usd"], 0), 0)),
            "a plan not in USD needs an exchange rate.",
        ),
        (differs(start, first_day(first)), "the start is not the first of a month."),
        (
            settings["months"] > room.months,
            f"this workbook has room for {room.months} months. For more, make a copy with "
            "flopsheet upgrade.",
        ),
        (same(phase, 0), "the phase is not on the Phases sheet: choose one that is."),
    )
    crossed = (phases[f"{group}_from"] > phases[f"{group}_to"] for group in GROUPS)
    phases.refuse(
        (phases.find(phases["phase"]) < phases.row, "an earlier phase has this name: rename one."),
        (any_of(*crossed), "a range ends below its start: swap the two."),
    )
    batches.refuse(
        (
            batches.find(batches["batch"]) < batches.row,
            "an earlier batch has this name: rename one.",
        )
    )
    for table in (batches, book["chips"]):
        table.step("place", "Row", table.row)
