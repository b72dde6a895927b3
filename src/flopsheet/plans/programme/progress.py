"""What the ledger says of each load so far, and what in it looks like a slip."""

from functools import reduce
from operator import add
from typing import Any

from flopsheet.engine.logic import (
    blank,
    cases,
    differs,
    first_day,
    flag,
    month_of,
    only,
    same,
    upper,
)
from flopsheet.engine.ops import all_of, any_of, given_or, round_down, smaller, where
from flopsheet.engine.steps import DATE_OR_NOT, PERCENT, PRICE
from flopsheet.engine.tables import Book, Test
from flopsheet.plans.programme.ledger import HOURS_BOOKED, IDLE_LINE, OVERHEAD_LINES
from flopsheet.plans.programme.timeline import used_until
from flopsheet.plans.run.inputs.words import YES

_DUST = 1e-4
#: An actual figure that is this many times off the plan's suggests a slip in the ledger.
FAR = 1.5
#: In place of a load's row, for a bill's other charges. An unknown load has 0.
IDLE_ROW, OVERHEAD_ROW = -1, -2


def check_ledger(book: Book) -> None:
    ledger, start = book["ledger"], book.settings["start"]
    name = upper(ledger["load"])
    load = cases(
        (same(name, IDLE_LINE.upper()), IDLE_ROW),
        (any_of(*(same(name, line.upper()) for line in OVERHEAD_LINES)), OVERHEAD_ROW),
        otherwise=book["loads"].find(ledger["load"]),
    )
    load = ledger.step("load_row", "Load's row", load)
    spend = given_or(ledger["spend"], 0)
    ledger.step(
        "billed_to", "Billed up to", where(spend > 0, round_down(ledger["date"]), 0), DATE_OR_NOT
    )
    end = first_day(month_of(start) + book.settings["months"])
    ledger.refuse(
        (
            any_of(ledger["date"] < start, ledger["date"] >= end),
            "its date is outside the programme: correct it, or add months in Settings.",
        )
    )
    ledger.warn(
        "Ledger rows name a listed load",
        same(load, 0),
        "no load has this name, so its spend counts as unplanned. Correct it, or add the load.",
    )
    ledger.step("pair", "Load and date as one", load * 100_000 + round_down(ledger["date"]), "0")
    ledger.warn(
        "The ledger has no duplicate rows",
        all_of(load > 0, blank(ledger["imported_from"]), ledger.repeats("pair")),
        "an earlier row has the same load and date, and both count. Delete one, or merge them.",
    )


def add_progress(book: Book) -> None:
    """Work is counted in the useful hours that the plan allows for it."""
    loads, ledger, chips = book["loads"], book["ledger"], book["chips"]
    entries = loads["entries"]

    def booked(key: str, label: str) -> Any:
        total = where(entries > 0, ledger.total(key, load_row=loads.row), 0)
        return loads.step(key if key != "tokens" else "tokens_done", label, total)

    useful = booked("useful_hours", "Useful GPU-hours")
    lost = booked("fault_hours", "Fault GPU-hours") + booked("queue_hours", "Queue GPU-hours")
    tokens, spend = booked("tokens", "Tokens done"), booked("spend", "Spent")
    paid = loads.step("paid_hours", "GPU-hours so far", useful + lost)
    # A bill comes after its hours, and those that it does not cover yet must not look free.
    last_bill = where(entries > 0, ledger.largest("billed_to", load_row=loads.row), 0)
    since: Test = "date", ">=", loads.step("billed_to", "Billed up to", last_bill, DATE_OR_NOT) + 1
    unbilled = reduce(add, (ledger.total(key, since, load_row=loads.row) for key in HOURS_BOOKED))
    unbilled = loads.step("unbilled", "GPU-hours not billed yet", where(entries > 0, unbilled, 0))
    billed = loads.step(
        "billed", "GPU-hours billed", where(paid - unbilled > _DUST, paid - unbilled, 0)
    )
    today = smaller(loads["to"], chips.at("today", loads["chip"]))
    loads.step("hours_due", "Hours due so far", used_until(book, today, "hours", "room_hours"))
    loads.step(
        "cost_due", "Planned spend to date", used_until(book, today, "card_cost", "room_cost")
    )

    allowed = tokens / loads["run_tokens"] * loads["run_hours"] * loads["planned_uptime"]
    allowed = where(loads["is_run"] > 0, allowed, 0)
    allowed = loads.step("allowed", "Hours allowed for the tokens done", allowed)
    at_peak = allowed * given_or(loads["planned_mfu"], 0)
    sound = loads.step("measured", "MFU is measured", flag(all_of(allowed > 0, at_peak <= useful)))
    loads.step("achieved_mfu", "Achieved MFU", only(sound > 0, at_peak / useful), PERCENT)
    loads.step("achieved_uptime", "Achieved uptime", only(paid > 0, useful / paid), PERCENT)
    loads.step(
        "paid_rate", "Price paid", only(all_of(billed > 0, spend > 0), spend / billed), PRICE
    )
    loads.step("done", "Work done", where(sound > 0, allowed, useful))


def question_rows(book: Book) -> None:
    """A row is held against its load's others, since hours and bills may come on separate rows."""
    loads, ledger = book["loads"], book["ledger"]
    both = ledger.count(("useful_hours", ">", 0), ("spend", ">", 0), load_row=loads.row)
    loads.step("both", "Rows with hours and spend", where(loads["entries"] > 0, both, 0))

    def of_load(key: str) -> Any:
        return where(ledger["load_row"] > 0, given_or(loads.at(key, ledger["load_row"]), 0), 0)

    def lacks(key: str, beside: str) -> Any:
        return all_of(blank(ledger[key]), given_or(ledger[beside], 0) > 0)

    is_billed = ledger["date"] < of_load("billed_to")
    of_work = any_of(lacks("tokens", "useful_hours"), lacks("useful_hours", "tokens"))
    of_money = any_of(
        all_of(lacks("spend", "useful_hours"), is_billed), lacks("useful_hours", "spend")
    )
    has_gaps = any_of(
        all_of(of_load("allowed") > 0, of_work), all_of(of_load("both") > 0, of_money)
    )
    # A scheduler, a bill and a log need not agree on the day.
    ledger.warn(
        "Ledger rows are complete",
        all_of(blank(ledger["imported_from"]), has_gaps),
        "its useful hours, tokens or spend are blank, which distorts the forecast. Fill them in, "
        "with 0 if there were none.",
    )
    last = book.totals["actuals_end"] - 1
    before = ledger.count(("date", "<", last), ("date", ">", last - 28))
    book.totals.warn(
        "Monthly actuals are dated at month end",
        all_of(same(last, first_day(month_of(last))), same(before, 0)),
        "The ledger ends on the first of a month. Date a whole month's row on its last day.",
    )


def question_loads(book: Book) -> None:
    loads = book["loads"]
    useful, paid, spend = loads["useful_hours"], loads["paid_hours"], loads["spend"]
    allowed, sound, due = loads["allowed"], loads["measured"], loads["hours_due"]
    is_under_way = all_of(loads["ends"] > 0, paid > 0, differs(loads["finished"], YES))
    for label, holds, advice in (
        (
            "Tokens done match the hours recorded",
            all_of(loads["is_run"] > 0, useful + loads["tokens_done"] > 0, same(sound, 0)),
            "its tokens are missing, or more than the chip could process, so the planned MFU is "
            "used. Enter each period's tokens, not a running total.",
        ),
        (
            "Loads with spend have hours recorded",
            all_of(same(paid, 0), spend > 0),
            "it has spend but no hours, so its forecast cannot show whether the work is behind.",
        ),
        (
            "No bill is dated before its hours",
            all_of(paid > 0, same(loads["billed"], 0), spend > 0),
            "its spend is dated before any of its hours, so the forecast adds that spend to the "
            "planned cost. Check the dates.",
        ),
        (
            "Achieved MFU is close to plan",
            all_of(sound > 0, any_of(allowed > useful * FAR, allowed * FAR < useful)),
            "its MFU is far from the plan's. Check that no ledger row holds a running total.",
        ),
        (
            "Hours to date are not far above plan",
            all_of(same(loads["fills"], 0), due > 0, paid > due * FAR),
            "it has far more hours than were planned to date. Check that no ledger row holds a "
            "running total.",
        ),
        (
            "Hours to date are not far below plan",
            all_of(is_under_way, same(loads["fills"], 0), paid * FAR < due),
            "it has far fewer hours than were planned to date. If it is late, change its start: "
            "the forecast adds the missed hours at its end, and moves no other load.",
        ),
        (
            "Downtime hours are recorded",
            all_of(loads["ends"] > 0, useful > 0, same(paid, useful), loads["planned_uptime"] < 1),
            "it has no fault or queue hours, which is read as 100% uptime and lowers its forecast.",
        ),
        (
            "Finished loads completed their tokens",
            all_of(
                same(loads["finished"], YES),
                sound > 0,
                allowed * FAR < loads["gpu_hours"] * loads["planned_uptime"] * loads["scope"],
            ),
            "it is marked finished with many of its tokens not done, so the forecast leaves out "
            "their cost.",
        ),
        (
            "Loads due to have started have actuals",
            all_of(due > 0, same(loads["entries"], 0), same(loads["fills"], 0)),
            "it should have started, but has no row in the ledger.",
        ),
    ):
        loads.warn(label, holds, advice)
