"""The programme's arithmetic, against sums worked by hand and against plain simulations."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from pytest import approx

import flopsheet
from flopsheet import InputError
from flopsheet.engine.inputs import Row
from flopsheet.plans.programme.example import example
from flopsheet.plans.programme.model import calculate
from flopsheet.plans.programme.plan import with_settings, with_typed
from flopsheet.plans.programme.results import results
from support.programmes import (
    CAUSES,
    NEW_YEAR,
    QUARTER,
    RUN,
    any_programme,
    load,
    programme,
    reserved,
    worked,
)

# Electricity is 1 kW x 1.25 x 0.08 = 0.10 an hour, and so is the facility. A card lasts 24 months.
H100 = {"gpu": "H100", "rate": 4, "reserved_rate": 2, "watts": 1000, "rent_limit": 16}
H100 |= {"capex": 24_000, "life_years": 2, "facility": 876, "operations": 0}
POWER = {"pue": 1.25, "host_overhead": 0, "kwh_price": 0.08}


@pytest.fixture(scope="module")
def by_hand():
    """8 cards in January's 744 hours, and 16 in February's 672.

    Serving holds 4 throughout. The run holds 24 for the last 5 days of January and the first 5 of
    February. That leaves 4 x 26 x 24 = 2,496 idle hours in January and 12 x 23 x 24 = 6,624 in
    February, and the gap work needs just half of them.
    """
    return worked(
        [
            load("Run", date(2027, 1, 27), gpus=24, hours=5760),
            load("Serving", kind="inference", gpus=4),
            load("Trials", kind="experiments", hours=4560, fills_gaps="yes"),
            load("Not now", on="no", gpus=1000),
        ],
        {"months": 2, "fiscal_month": 2, "overhead": 0.1, **POWER},
        chips=[H100],
        commitments=[
            {"gpu": "H100", "terms": "owned", "cards": 8, "start": NEW_YEAR},
            reserved(8, date(2027, 2, 1), 2, prepaid=0.5),
        ],
    )


def test_capacity_by_hand(by_hand):
    assert by_hand["schedule"].set_index("load").to_numpy() == approx(
        np.array([[2880, 2880], [4 * 744, 4 * 672], [1248, 3312], [0, 0]])
    )
    months = by_hand["capacity"]
    assert list(months.peak) == approx([28, 28])
    assert list(months.idle_hours) == approx([1248, 3312])
    # February averages 13.2 cards on a fleet of 16, and must still rent while the run lasts.
    assert list(months.rented_hours) == approx([20 * 120, 12 * 120])
    assert list(months.status) == ["Does not fit", "Rents"]
    assert list(months.megawatts) == approx([28 * 1.25e-3] * 2)
    # 15,984 hours in 1,416 are 11.3 cards. With a fifth spare that is 14, and the peak is 34.
    needs = by_hand["chips"].iloc[0]
    assert list(needs[["average_cards", "average_machines"]]) == [14, 2]
    assert list(needs[["peak_cards", "peak_machines"]]) == [34, 5]


def test_money_by_hand(by_hand):
    january, february = 8000 + 8 * 744 * 0.2, 8000 + 8 * 672 * 0.2 + 8 * 672 * 2
    months, total = by_hand["months"], by_hand["summary"].iloc[0]
    # Idle hours need no storage, so their tenth comes off.
    spared = np.array([january * 1248 / (8 * 744), february * 3312 / (16 * 672)]) / 10
    cash = np.array([204_669.44, 26_097.92]) - spared
    assert list(months.cost) == approx(np.array([january + 9600, february + 5760]) * 1.1 - spared)
    assert total.cost == approx(48_815.36 - spared.sum())
    assert list(months.cash) == approx(cash)
    assert (total.capital, total.depreciation) == approx((192_000, 16_000))
    assert (total.prepayment, total.owed_after) == approx((8 * (672 + 744), 8 * 744))
    assert list(by_hand["quarters"].quarter) == ["FY2027 Q4", "FY2028 Q1"]
    assert list(by_hand["years"].cash) == approx(cash)

    an_hour = january / (8 * 744), february / (16 * 672)
    trials = 1248 * an_hour[0] + 3312 * an_hour[1]
    run = (8 * 120 * an_hour[0] + 9600 + 16 * 120 * an_hour[1] + 5760) * 24 / 28
    assert list(by_hand["loads"].cost[[0, 2, 3]]) == approx([run, trials, 0])
    assert total.idle_cost == approx(trials)
    assert by_hand["kinds"].share[0] == approx(run / (44_377.6 - trials))


def test_owning_by_hand(by_hand):
    chip, owned = by_hand["chips"].iloc[0], 12_000 / 8760 + 0.2
    assert (chip.owned_rate, chip.owned_break_even) == approx((owned, owned / 4))
    assert chip.reserved_break_even == 0.5

    def npv(rent):  # Month by month, at a discount of 10% a year, with rents falling 15% a year.
        flows = ((730 * rent * 0.85 ** (m / 12) - 146) / 1.1 ** (m / 12) for m in range(1, 25))
        return sum(flows) - 24_000

    assert (chip.npv_on_demand, chip.npv_reserved) == approx((npv(0.8 * 4), npv(2)))


def test_gap_work_that_finds_no_card_goes_partly_on_spot():
    chips = [{"gpu": "H100", "rate": 4, "spot_rate": 1.6}]
    loads = [load("Fixed", gpus=1, days=10), load("Gaps", hours=1000, days=10, fills_gaps="yes")]
    month = worked(loads, {"spot_share": 0.25, "spot_loss": 0.2}, chips=chips)["months"].iloc[0]
    assert (month.spot, month.on_demand) == approx((250 * 1.6 / 0.8, (750 + 240) * 4))


@pytest.mark.parametrize(("currency", "rate"), [("EUR", 3.736 * 0.9), ("usd", 3.736)])
def test_listed_prices_are_converted_unless_the_plan_is_in_dollars(currency, rate):
    settings = {"currency": currency, "per_usd": 0.9}
    found = worked([load("A", gpus=1)], settings, chips=[{"gpu": "H100"}])
    assert found["loads"].rate[0] == approx(rate)


def test_loads_are_sized_by_the_sheet_functions():
    sized = worked(
        [
            load("Typed", params=70e9, tokens=15e12, mfu=0.4, uptime=1, days=30),
            load(
                "Expected", params=8e9, tokens=1e12, gpus=256, runs=3, precision="fp8", uptime=0.9
            ),
            load("Served", params=70e9, tokens_per_second=1e5, days=10),
        ],
        {"cache_gb": 0},
    )["loads"]
    mfu = flopsheet.expected_mfu(8e9, "H100", 256, "fp8")
    assert sized.gpu_hours[0] == approx(4_423_660, rel=1e-6)
    assert sized.gpu_hours[1] == approx(3 * 6 * 8e9 * 1e12 / (1979e12 * mfu) / 3600 / 0.9)
    assert list(sized.gpus) == [6144, 256, 147]  # The floor of 66, doubled, over 90%.


def test_a_setting_of_the_released_forecast_is_accepted_and_named():
    start = example()
    assert with_typed(start, {"fit_size": 0.538}, None).settings == start.settings
    with pytest.warns(UserWarning, match="fit_base_mfu no longer has an effect"):
        assert with_typed(start, {"fit_base_mfu": 0.6}, None).settings == start.settings


@pytest.mark.parametrize(
    ("tables", "notice"),
    [
        ({"commitments": [reserved(1, rate=18.4)]}, "a commitment's price differs from"),
        ({"chips": [H100 | {"capex": 192_000}]}, "an owned GPU-hour costs more"),
    ],
)
def test_a_machines_price_is_questioned_before_the_mix(tables, notice):
    assert notice in worked([RUN], **tables)["notices"].finding[0]


@pytest.mark.parametrize(
    ("outcome", "spend", "released"),
    [("accepted", 1000, 2), ("accepted", 1100, 1), ("waived", 1100, 2), ("rejected", 900, 1)],
)
def test_a_gate_and_a_cost_check_release_the_next_batch(outcome, spend, released):
    loads = [load(name, gpus=1, days=10, batch=name, finished="yes") for name in "ABC"]
    batches = [{"batch": "A", "outcome": outcome}, {"batch": "B"}, {"batch": "C"}]
    row = {"load": "A", "date": date(2027, 1, 10), "useful_hours": 240, "spend": spend}
    found = worked(loads, batches=batches, ledger=[row])
    assert list(found["batches"].released) == approx([960] * released + [0] * (3 - released))


def test_the_checklist_ticks_itself():
    loads = [RUN | {"spread": 1, "uptime": 1}, load("Serving", kind="inference", gpus=80)]
    careless = worked(loads, chips=[{"gpu": "H100"}])
    careful = worked(
        [RUN | {"batch": "A"}],
        {"mix_reason": "One run", "reviewed": 46407.0},
        batches=[{"batch": "A", "gate": "It converges"}],
        ledger=[QUARTER],
    )
    assert (set(careless["checklist"].done), set(careful["checklist"].done)) == ({"no"}, {"yes"})


def test_the_usual_shares_follow_the_phase():
    loads = [load("Run", gpus=3), load("Serving", kind="inference", gpus=4)]
    for phase, status in (("usual", "Above"), ("product", "Within")):
        assert worked(loads, {"phase": phase})["kinds"].status[3] == status


def test_kinds_that_a_programme_lacks_are_not_judged():
    assert worked([load("Run", gpus=3)])["notices"].empty
    # 65% and 15% are the middles of the usual shares.
    usual = worked([load("Run", gpus=65), load("Serving", kind="inference", gpus=15)])
    assert list(usual["kinds"].status[:5]) == [
        "Within",
        "Within",
        "Not judged",
        "Within",
        "Not judged",
    ]
    assert usual["notices"].empty


def test_a_load_has_a_sequence_length():
    inputs = {"params": 12e9, "total_params": 120e9, "tokens": 400e9, "gpus": 1024}
    loads = [load("Short", **inputs), load("Long", **inputs, seq_len=131_072)]
    short, long = worked(loads, chips=[{"gpu": "H100", "rate": 2.8}])["loads"].cost
    as_a_run = flopsheet.sweep(**inputs, gpu="H100", rate=2.8, seq_len=131_072)["compute_cost"][0]
    assert long == approx(as_a_run) and long > 2 * short


def test_a_load_that_cannot_fit_is_named():
    """120B parameters at 16 bytes each are 1,920 GB, and 8 H100s have 640."""
    tuning = load("Tuning", kind="fine-tuning", params=120e9, tokens=1e9, gpus=8)
    (finding,) = worked([tuning])["notices"].finding
    assert finding.startswith("Tuning: It does not fit in memory")
    assert worked([tuning | {"on": "no"}])["notices"].empty


def test_a_run_that_cannot_be_worked_out_names_its_load():
    loads = [load(name, params=1e9, tokens=1e9, gpus=8, precision="fp4") for name in "AB"]
    with pytest.raises(InputError, match=r"loads 1: No peak is listed.*\nloads 2: No peak"):
        worked(loads)


def test_a_runs_input_on_another_load_is_named():
    (finding,) = worked([load("Fleet", gpus=8, seq_len=8192)])["notices"].finding
    assert "only a training run uses" in finding


@pytest.mark.parametrize("correlation", [0, 0.5, 0.8, 1])
def test_the_range_is_near_a_simulations(correlation):
    sizes, spreads = np.array([400, 100, 100, 50, 50, 20]), np.array([1.3, 1.6, 1.2, 1.2, 1.6, 1.1])
    loads = [load(str(n), gpus=sizes[n], spread=spreads[n]) for n in range(6)]
    total = worked(loads, {"correlation": correlation})["summary"].iloc[0]
    draws = np.random.default_rng(7).normal(size=(200_000, 8)) / 1.281552
    luck = correlation**0.5 * draws[:, :1] + (1 - correlation) ** 0.5 * draws[:, 1:7]
    costs = (sizes * 8760 * 4 * spreads**luck).sum(axis=1) * 1.2 ** draws[:, 7]
    assert [total.p10, total.cost, total.p90] == approx(
        np.quantile(costs, [0.1, 0.5, 0.9]), rel=0.025
    )


@pytest.mark.parametrize("seed", range(10))
def test_totals_reconcile(seed):
    book = calculate(any_programme(seed))
    found = results(book)
    total, loads, actuals = found["summary"].iloc[0], found["loads"], found["actuals"]
    schedule = found["schedule"].set_index("load")
    assert set(book["reconciliation"]["agrees"]) == {"yes"}
    assert list(schedule.sum(axis=1)) == approx(list(loads.gpu_hours))
    assert list(schedule.sum()) == approx(list(found["months"].gpu_hours))
    assert found["kinds"].cost.sum() == approx(loads.cost.sum())
    assert found["months"].cost.sum() == approx(loads.cost.sum() * 1.15 + total.idle_cost)
    for period in ("months", "quarters", "years"):
        assert found[period].cash.sum() == approx(total.cash)
    assert list(actuals[CAUSES].sum(axis=1)) == approx(
        list(actuals.estimate - actuals.cost), abs=1e-6
    )
    assert total.spend == approx(sum(row["spend"] for row in any_programme(seed).rows["ledger"]))
    assert total.p10 <= total.cost <= total.p90
    assert total.spend <= total.estimate_p10 <= total.estimate <= total.estimate_p90


@pytest.mark.parametrize("seed", range(8))
def test_rent_and_the_cheapest_commitment_match_a_walk_through_the_days(seed):
    pick = np.random.default_rng(seed)
    days, loads = np.zeros(365), []
    for n, (start, length, gpus) in enumerate(pick.integers(1, [150, 200, 90], (7, 3)).tolist()):
        days[start : start + length] += gpus
        loads.append(
            load(str(n), date.fromordinal(NEW_YEAR.toordinal() + start), gpus=gpus, days=length)
        )

    def cost(cards):
        return 24 * (cards * 365 * 2 + np.maximum(days - cards, 0).sum() * 4)

    chip = worked(loads, commitments=[reserved(100)])["chips"].iloc[0]
    assert (chip.cost, chip.peak) == approx((cost(100), days.max()))
    assert chip.idle_hours == approx(24 * np.maximum(100 - days, 0).sum())
    least = min(map(cost, range(0, 640, 8)))
    assert (chip.best_reserved_cost, cost(chip.best_reserved)) == approx((least, least))


@pytest.mark.parametrize("seed", range(6))
def test_the_cap_matches_switching_loads_off_one_by_one(seed):
    whole = any_programme(seed, gap_work=False)
    whole = replace(whole, rows={**whole.rows, "ledger": []})
    loads = sorted(
        (row for row in whole.rows["loads"] if row["on"] == "yes"), key=lambda r: r["priority"]
    )

    def cost(kept):
        rows = [Row("", **row | {"on": "yes" if row in loads[:kept] else "no"}) for row in loads]
        return calculate(replace(whole, rows={**whole.rows, "loads": rows})).totals["cost"]

    costs = [cost(kept) for kept in range(len(loads) + 1)]
    cap = (costs[0] + costs[-1]) / 2
    kept = sum(cost <= cap * (1 + 1e-9) for cost in costs) - 1
    found = results(calculate(with_settings(whole, cap=cap)))
    assert found["summary"].capped_cost[0] == approx(costs[kept])
    dropped = found["loads"].query("under_cap == 'Drops out'").load
    assert set(dropped) == {row["load"] for row in loads[kept:]}


def test_every_row_that_makes_no_sense_is_named():
    loads = [
        load("A", gpus=8),
        load("a", gpus=8),
        load("Twice", params=1e9, tokens=1e9, hours=10, gpus=8),
        load("Half", params=1e9, gpus=8),
        load("Sizeless"),
        load("Unhurried", hours=10),
        load("Elsewhere", gpu="B200", gpus=8),
        load("Narrow", params=1e9, tokens_per_second=1e3, precision="fp4"),
        load("Early", date(2026, 12, 31), gpus=8),
    ]
    with pytest.raises(InputError) as refusal:
        worked(
            loads,
            commitments=[reserved(8, date(2027, 1, 15))],
            ledger=[QUARTER | {"date": date(2028, 1, 1)}],
        )
    places = [line.partition(":")[0] for line in str(refusal.value).splitlines()]
    assert places == [*(f"loads {n}" for n in range(2, 10)), "commitments 1", "ledger 1"]


def test_a_run_past_the_end_is_refused_and_not_cut_short():
    calculate(programme([load("Just fits", gpus=1, hours=8760)]))
    with pytest.raises(InputError, match="loads 1: it ends after the programme"):
        calculate(programme([load("Too long", gpus=1, hours=8761)]))
