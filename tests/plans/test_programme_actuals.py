"""The forecast that a programme makes from its ledger, against sums worked by hand."""

from datetime import date

import numpy as np
import pytest
from pytest import approx

from support.programmes import CAUSES, QUARTER, RUN, load, reserved, worked


def test_actuals_by_hand():
    found = worked([RUN | {"scope": 1.1}], ledger=[QUARTER])
    run, chip = found["actuals"].iloc[0], found["calibration"].iloc[0]
    assert (run.achieved_mfu, run.achieved_uptime, run.paid_rate) == approx((0.4, 0.625, 5))
    assert run.budget_so_far == approx(8 * 20 * 24 * 4)
    # The hours go from 10,000 to 11,000 for scope, 13,750 for MFU and 17,600 for uptime.
    assert run.estimate == approx(17_600 * 5)
    assert list(run[CAUSES]) == approx([1000 * 4, 2750 * 4, 3850 * 4, 17_600])
    assert list(chip[1:]) == approx([0.4, 0.8, 0.625, 0.25, 0.125, 5])


@pytest.mark.parametrize(
    ("change", "row", "settings", "estimate", "notice"),
    [
        ({}, {}, {"trusted": 0.5}, 20_000 + 7500 * 4, ""),
        ({}, {"spend": 0}, {}, 16_000 * 4, ""),
        ({}, {"tokens": 240e9}, {}, 8000 / 0.625 * 5, "more than the chip could process"),
        ({}, {"spend": 8000}, {}, 16_000 * 2, "Check whether a bill"),
        ({"finished": "yes"}, {"load": "Other"}, {}, 60_000, "has no row in the ledger"),
        ({"on": "no"}, {}, {}, 20_000, ""),
        ({"finished": "yes"}, {}, {}, 20_000, "many of its tokens not done"),
        ({}, {"tokens": 30e9}, {}, 32_000 * 5, "its MFU is far from the plan's"),
        (
            {},
            {"date": date(2027, 1, 10)},
            {},
            16_000 * 5,
            "far more hours than were planned to date",
        ),
        ({}, {"fault_hours": 0, "queue_hours": 0}, {}, 10_000 * 8, "read as 100% uptime"),
        ({}, {}, {"cap": 50_000}, 16_000 * 5, "the forecast is above it"),
        ({"kind": "inference"}, {}, {}, 16_000 * 5, "costed as training"),
        ({}, {"load": "Rn"}, {}, 60_000, "Rn (ledger 1): no load has this name"),
    ],
)
def test_estimates_by_hand(change, row, settings, estimate, notice):
    found = worked([RUN | change], settings, ledger=[QUARTER | row])
    assert found["summary"].estimate[0] == approx(estimate)
    assert notice in " ".join(found["notices"].finding)


@pytest.mark.parametrize(
    ("line", "spend", "over"),
    [
        ("(idle commitments)", 2976, 0),
        ("(idle commitments)", 3076, 100),
        ("(storage)", 1000, 0),
        ("(Network)", 1290.4, 100),
    ],
)
def test_a_bills_other_charges_are_held_against_their_own_lines(line, spend, over):
    """Of 10 GPUs reserved at 2 for January's 744 hours, 8 work. Overheads are a tenth of 11,904."""
    day = date(2027, 1, 31)
    found = worked(
        [load("Run", gpus=8, days=31)],
        {"overhead": 0.1},
        commitments=[reserved(10, months=1)],
        ledger=[
            {"load": "Run", "date": day, "useful_hours": 5952, "spend": 11_904},
            {"load": line, "date": day, "spend": spend},
        ],
    )
    total = found["summary"].iloc[0]
    assert (total.estimate, total.unplanned, total.variance) == approx((16_070.4 + over, 0, 0))
    assert total.spend == 11_904 + spend
    assert "no load has this name" not in " ".join(found["notices"].finding)


def test_work_that_is_behind_is_forecast_at_the_prices_to_come():
    """Of 180 days' work on 100 GPUs, 31 days' is done by April, when the price goes from 4 to 6."""
    done = {"load": "Run", "date": date(2027, 3, 31), "useful_hours": 74_400, "spend": 297_600}
    found = worked(
        [load("Run", gpus=100, hours=432_000, uptime=1)],
        prices=[{"gpu": "H100", "start": date(2027, 4, 1), "rate": 6}],
        ledger=[done],
    )
    assert found["summary"].estimate[0] == approx(297_600 + (432_000 - 74_400) * 6)
    assert "far fewer hours than were planned" in " ".join(found["notices"].finding)


def test_a_billed_line_is_due_by_the_day():
    """By the 10th, 8 GPUs have run 240 hours at 4, and a tenth more is allowed for storage."""
    ledger = [{"load": "(storage)", "date": date(2027, 1, 10), "spend": 5}]
    found = worked([load("Run", gpus=8, days=31)], {"overhead": 0.1}, ledger=ledger)
    assert found["summary"].budget_so_far[0] == approx(7680 * 1.1)


def test_storage_network_and_data_follow_the_overrun():
    total = worked([RUN], {"overhead": 0.1}, ledger=[QUARTER])["summary"].iloc[0]
    assert (total.variance, total.overhead_variance) == approx((40_000, 4000))
    assert total.estimate == approx(80_000 * 1.1)


@pytest.mark.parametrize(
    ("spend", "estimate"), [(15_360, 40_000), (9000, 40_000), (17_360, 42_000)]
)
def test_spend_with_no_hours_is_not_counted_on_top_of_the_budget(spend, estimate):
    """By the 20th, 8 x 20 x 24 hours are due, at 4. Less spend than that may be only a delay."""
    found = worked([RUN], ledger=[{"load": "Run", "date": date(2027, 1, 20), "spend": spend}])
    assert list(found["actuals"].iloc[0][CAUSES]) == approx([0, 0, 0, estimate - 40_000])
    assert found["summary"].estimate[0] == approx(estimate)
    assert "it has spend but no hours" in found["notices"].finding[0]


def month(number, *left_out, **cells):
    row = QUARTER | {"date": date(2027, number, 28)} | cells
    return {key: value for key, value in row.items() if key not in left_out}


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ([month(1), month(2), month(1, load="RUN", spend=1)], "RUN (ledger 3): an earlier row has"),
        ([month(1), month(2, "tokens"), month(3)], "run (ledger 2): its useful hours, tokens or"),
        ([month(1), month(2, "spend"), month(3)], "run (ledger 2): its useful hours, tokens or"),
        ([month(1), month(2, "useful_hours", "tokens")], "run (ledger 2): its useful hours"),
        ([month(1, "spend"), month(2, "spend", "useful_hours")], "run (ledger 2): its useful"),
        ([month(1, date=date(2027, 2, 1))], "The ledger ends on the first of a month"),
        ([month(1), month(2, date=date(2027, 2, 1))], ""),
        ([month(1), month(1, load="Other"), month(2, spend=0), month(3), month(4, "spend")], ""),
        ([month(1), month(2, "useful_hours", "tokens", spend=-5)], ""),
        ([month(1, "spend"), month(2, "useful_hours", "tokens")], ""),
    ],
)
def test_a_ledger_row_that_is_doubled_or_incomplete_is_named(rows, named):
    notices = worked([RUN, load("Other", gpus=1)], ledger=rows)["notices"]
    found = notices.finding[
        notices.check.str.contains("duplicate rows|rows are complete|month end")
    ]
    assert [finding[: len(named)] for finding in found] == [named] * bool(named)


@pytest.mark.parametrize(("days", "left"), [(0, 40_000), (25, 30_000), (75, 10_000), (100, 0)])
def test_the_estimates_range_narrows_with_the_work_left(days, left):
    """Hours may be 30% up and rents 40%, which is 50% together."""
    row = {"load": "Run", "date": date(2027, 4, 10), "useful_hours": days * 100}
    total = worked(
        [load("Run", hours=10_000, gpus=4, uptime=1, spread=1.3)],
        {"rent_spread": 1.4},
        ledger=[row | {"spend": days * 400}] * bool(days),
    )["summary"].iloc[0]
    assert (total.p90, total.estimate_p90) == approx((60_000, 40_000 + left / 2))
    assert total.estimate_p10 == approx(40_000 - left * np.hypot(0.3 / 1.3, 0.4 / 1.4))


def test_hours_after_the_last_bill_are_owed_at_the_price_paid():
    hours = {key: value for key, value in QUARTER.items() if key != "spend"}
    bill = {"load": "Run", "date": date(2027, 1, 31), "spend": 20_000}
    found = worked([RUN], ledger=[hours, bill, hours | {"date": date(2027, 2, 1)}])
    assert list(found["actuals"].iloc[0][["paid_rate", "estimate"]]) == approx([5, 16_000 * 5])


def test_an_invoice_that_lags_does_not_lower_a_standing_loads_estimate():
    january = {"load": "Fleet", "date": date(2027, 1, 31), "useful_hours": 744, "spend": 2976}
    later = {"load": "Other", "date": date(2027, 3, 31)}
    found = worked([load("Fleet", gpus=1), load("Other", gpus=1)], ledger=[january, later])
    assert list(found["actuals"].estimate) == approx([8760 * 4] * 2)


def test_a_low_charge_on_reserved_cards_saves_no_money():
    row = {"load": "Run", "date": date(2027, 6, 30), "useful_hours": 4344, "spend": 4344}
    total = worked([load("Run", gpus=1)], commitments=[reserved(1)], ledger=[row])["summary"]
    assert (total.variance[0], total.estimate[0]) == approx((-8760, 17_520))


def test_hours_saved_on_reserved_cards_save_no_money():
    row = {"load": "Run", "date": date(2027, 6, 30), "useful_hours": 4000, "spend": 8000}
    loads = [load("Run", gpus=1, finished="yes")]
    total = worked(loads, commitments=[reserved(1)], ledger=[row])["summary"].iloc[0]
    assert (total.variance, total.estimate) == approx((8000 - 17_520, 17_520))
