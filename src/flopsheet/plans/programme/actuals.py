"""The estimate at completion, why it differs from the budget, and what to budget next time."""

from typing import Any

from flopsheet.engine.logic import blank, cases, flag, given, only, ratio, same
from flopsheet.engine.ops import all_of, any_of, given_or, larger, smaller, where
from flopsheet.engine.steps import DATE, FACTOR, PERCENT, PRICE
from flopsheet.engine.tables import Book
from flopsheet.plans.programme.extra_hours import rent_extra_hours
from flopsheet.plans.programme.progress import FAR, IDLE_ROW, OVERHEAD_ROW
from flopsheet.plans.run.inputs.words import YES

CAUSES = ("price", "efficiency", "downtime", "scope")


def add_estimate(book: Book) -> None:
    """The rest of a load goes as it has so far, once enough of it is done to tell."""
    loads = book["loads"]
    hours, cost, uptime = loads["gpu_hours"], loads["cost"], loads["planned_uptime"]
    due, cost_due, rate = loads["hours_due"], loads["cost_due"], given_or(loads["rate"], 0)
    spend, so_far = loads["spend"], ratio(cost_due, due, rate)
    so_far = loads.step("rate_due", "Planned price so far", so_far, PRICE)
    # Spend with no hours is taken to have bought them as planned, up to those that were due.
    bought = where(loads["paid_hours"] > 0, 0, smaller(ratio(larger(spend, 0), so_far), due))
    bought = loads.step("implied", "GPU-hours implied by spend alone", bought)
    done, useful = (loads[key] + bought * uptime for key in ("done", "useful_hours"))
    paid = loads["paid_hours"] + bought
    left = cases(
        (all_of(same(loads["finished"], YES), loads["entries"] > 0), 0),
        (loads["ends"] > 0, larger(hours * uptime * loads["scope"] - done, 0)),
        # A standing load is bought by the day, so using more early leaves no less to come.
        otherwise=larger(hours * loads["scope"] - smaller(paid, due), 0) * uptime,
    )
    left = loads.step("left", "Work left", left)
    progress = loads.step("progress", "Done", ratio(done, done + left, flag(paid > 0)), PERCENT)
    trend = flag(all_of(done > 0, progress >= book.settings["trusted"]))
    trend = loads.step("trend", "Is forecast from its actuals", trend) > 0
    to_work = loads.step("useful_left", "Useful hours left", left * where(trend, useful / done, 1))
    slowed = all_of(trend, loads["ends"] > 0)
    to_pay = to_work / where(slowed, useful / paid, uptime)
    to_pay = loads.step("paid_left", "GPU-hours left", to_pay)

    # The plan's price moves with the month, so the price paid is held against the plan's so far.
    # Work that is behind can be done only at the prices still to come.
    gone = where(all_of(loads["ends"] > 0, loads["paid_hours"] > 0), due, smaller(paid, due))
    gone = loads.step("gone", "GPU-hours planned to date", gone)
    later = where(hours - gone > hours * 1e-6, (cost - gone * so_far) / (hours - gone), rate)
    dearer = where(all_of(given(loads["paid_rate"]), so_far > 0), loads["paid_rate"] / so_far, 1)
    dearer = loads.step("dearer", "Price paid / planned price", dearer, FACTOR)
    markup = where(trend, dearer, 1)
    later = loads.step("rate_left", "Price of the remaining hours", later * markup, PRICE)
    rented, on_demand = rent_extra_hours(book, to_pay - (hours - gone))
    loads.step("missed", "Of which to catch up", smaller(larger(gone - paid, 0), rented))
    # What was paid for committed GPUs says nothing of rents.
    on_demand = on_demand * (1 + (markup - 1) * ratio(loads["rent"], cost))
    on_demand = loads.step("extra_rate", "Price of the extra hours", on_demand, PRICE)
    rest = (to_pay - rented) * later + rented * on_demand
    owed = loads["unbilled"] * given_or(loads["paid_rate"], so_far)
    loads.warn(
        "Prices paid are close to plan",
        any_of(dearer * FAR < 1, dearer > FAR),
        "its price per hour is far from the plan, which moves its forecast. Check whether a bill, "
        "or the hours for a bill, are missing.",
    )
    estimate = loads.step("estimate", "Forecast", spend + owed + rest)
    loads.step("variance", "Forecast less plan", estimate - cost)

    # Each cause is the step from one restated budget to the next, so the four add up exactly.
    all_hours = loads.step("all_hours", "GPU-hours at completion", paid + to_pay)
    for_scope = loads.step("scope_hours", "Hours for the scope", (done + left) / uptime)
    for_mfu = loads.step(
        "efficiency_hours", "Hours at the achieved MFU", (useful + to_work) / uptime
    )
    steps = {
        "scope": for_scope * rate,
        "efficiency": for_mfu * rate,
        "downtime": all_hours * rate,
    }
    before = cost
    for cause, restated in steps.items():
        restated = where(hours > 0, restated, estimate)
        restated = loads.step(f"after_{cause}", f"Budget restated for {cause}", restated)
        loads.step(f"{cause}_variance", cause.capitalize(), restated - before)
        before = restated
    loads.step("price_variance", "Price", estimate - before)


def add_outturn(book: Book) -> None:
    loads, ledger, totals = book["loads"], book["ledger"], book.totals
    months, latest = book["months"], totals["latest"]
    totals.step("actuals_to", "Actuals up to", only(latest > 0, totals["actuals_end"] - 1), DATE)
    totals.step("spend", "Spent to date", ledger.total("spend"))
    _add_billed_lines(book)
    due = loads.total("cost_due") + totals["idle_due"] + totals["overhead_due"]
    totals.step("cost_due", "Planned spend to date", due)
    unknown = totals.step(
        "unplanned", "Spent on unplanned loads", ledger.total("spend", load_row=0)
    )
    for cause in CAUSES:
        total = loads.total(f"{cause}_variance")
        total = total + unknown if cause == "scope" else total
        totals.step(f"{cause}_variance", cause.capitalize(), total)
    totals.step("variance", "Loads' forecast less plan", loads.total("variance") + unknown)

    stranded = _add_lost_savings(book)
    compute = totals["variance"] + stranded
    overhead = totals["variance"] * book.settings["overhead"]
    # A bill misses owned GPUs and most data work, so less than the budget is no saving. More is an
    # overrun, as far as the loads' variances do not hold it already.
    idle = larger(totals["idle_spend"] - totals["idle_due"] - stranded, 0)
    idle = totals.step("idle_variance", "Further idle time billed", idle)
    beyond = totals["overhead_spend"] - totals["overhead_due"] - larger(overhead, 0)
    overhead = overhead + larger(beyond, 0)
    overhead = totals.step("overhead_variance", "Variance in storage, network, data", overhead)
    estimate = totals["cost"] + compute + idle + overhead
    estimate = totals.step("estimate", "Forecast", estimate)
    cap = given_or(book.settings["cap"], larger(estimate, totals["cost"])) * (1 + 1e-9)
    totals.warn(
        "The forecast is within the cap",
        all_of(totals["cost"] <= cap, estimate > cap),
        "The plan is within the budget cap, but the forecast is above it.",
        rank=2,
    )

    begun = all_of(latest > 0, months["first_day"] <= latest)
    first, after = months["first_day"], months["day_after"]
    spent = ledger.total("spend", ("date", ">=", first), ("date", "<", after))
    months.step("spend", "Spent", only(begun, spent))


def _add_lost_savings(book: Book) -> Any:
    """Fewer hours, missed ones or a lower charge save nothing on GPUs that are paid for anyway."""
    loads, chips = book["loads"], book["chips"]
    rented, missed = loads["extra_rented"], loads["missed"]
    for_renting = rented * (loads["extra_rate"] - given_or(loads["rate"], 0))
    undercharged = larger(for_renting - loads["price_variance"], 0) + missed * loads["rate_due"]
    committed = ratio(loads["cost"] - loads["rent"], loads["cost"])
    loads.step("undercharged", "Committed, but not charged to the load", undercharged * committed)
    # Hours that one load rents do not fill the GPUs that another frees.
    held = loads["all_hours"] - rented + missed
    loads.step("held_hours", "GPU-hours, less rented overruns", held)
    planned = chips["gpu_hours"]
    freed = larger(planned - loads.total("held_hours", chip=chips.row), 0)
    stranded = ratio(freed * (chips["committed"] - chips["idle_cost"]), planned)
    chips.step("stranded", "Committed hours no longer needed", stranded)
    stranded = chips.total("stranded") + loads.total("undercharged")
    return book.totals.step("stranded", "Savings lost, since the GPUs are committed", stranded)


def _add_billed_lines(book: Book) -> None:
    """Idle time and overheads join the budget that spend is held against, once a bill has them."""
    months, totals = book["months"], book.totals
    planned = {
        "idle": ("idle time", IDLE_ROW, months["idle_cost"]),
        "overhead": ("storage, network, other", OVERHEAD_ROW, months["overhead"]),
    }
    budget, first = months["loads_cost"], months["first_day"]
    gone = larger(totals["actuals_end"] - first, 0) / (months["day_after"] - first)
    gone = months.step("gone", "Share covered by actuals", smaller(gone, 1), PERCENT)
    for key, (words, row, cost) in planned.items():
        spend = book["ledger"].total("spend", load_row=row)
        spend = totals.step(f"{key}_spend", f"Spent on {words}", spend)
        cost = months.step(f"{key}_budget", f"Budget for {words}", where(spend > 0, cost, 0))
        months.step(f"{key}_due", f"Budget so far for {words}", cost * gone)
        totals.step(f"{key}_due", f"Budget so far for {words}", months.total(f"{key}_due"))
        budget = budget + cost
    months.step("budget", "Comparable plan", budget)


def add_calibration(book: Book) -> None:
    """What the next budget should assume. An MFU and a price belong to a chip."""
    loads, chips = book["loads"], book["chips"]
    measured, billed = ("measured", ">", 0), ("paid_rate", ">", 0)

    def quotient(top: str, bottom: str, *tests: Any) -> Any:
        above, below = (loads.total(key, *tests, chip=chips.row) for key in (top, bottom))
        return only(below > 0, above / below)

    at_peak = where(blank(loads["achieved_mfu"]), 0, loads["achieved_mfu"] * loads["useful_hours"])
    loads.step("peak_hours", "Work in hours at peak speed", at_peak)
    mfu = quotient("peak_hours", "useful_hours", measured)
    chips.step("achieved_mfu", "Achieved MFU", mfu, PERCENT)
    factor = quotient("done", "useful_hours", measured)
    chips.step("mfu_factor", "Achieved MFU / planned MFU", factor, FACTOR)
    uptime = quotient("useful_hours", "paid_hours")
    chips.step("achieved_uptime", "Achieved uptime", uptime, PERCENT)
    for cause in ("fault", "queue"):
        lost = quotient(f"{cause}_hours", "paid_hours")
        chips.step(f"{cause}_share", f"Lost to {cause}s", lost, PERCENT)
    chips.step("paid_rate", "Price paid", quotient("spend", "billed", billed), PRICE)
