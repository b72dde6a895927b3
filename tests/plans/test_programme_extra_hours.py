"""What late and extra hours cost. An H100 is 4 on demand and 2 reserved. 100 run 2,400 h a day."""

from datetime import date

import pytest
from pytest import approx

from support.programmes import load, reserved, worked

#: It fills 100 GPUs for January and February.
RUN = load("Run", gpus=100, hours=59 * 2400, uptime=1)
BOTH_MONTHS = 59 * 2400 * 2


def january(useful_days, fault_days=0):
    row = {"load": "Run", "date": date(2027, 1, 31), "spend": (useful_days + fault_days) * 4800}
    return row | {"useful_hours": useful_days * 2400, "fault_hours": fault_days * 2400}


def forecast(loads, row, *commitments, **tables):
    found = worked(loads, commitments=commitments, ledger=[row], **tables)
    return found["summary"].estimate[0]


def test_a_slow_run_rents_once_its_commitment_ends():
    """Half of each day is lost, so it takes 59 days more."""
    found = forecast([RUN], january(15.5, 15.5), reserved(100, months=2))
    assert found == approx(BOTH_MONTHS + 59 * 2400 * 4)


def test_a_late_run_pays_for_the_days_missed_and_rents_as_many():
    found = forecast([RUN], january(21), reserved(100, months=2))
    assert found == approx(BOTH_MONTHS + 10 * 2400 * 4)


def test_more_scope_is_rented():
    found = forecast([RUN | {"scope": 1.5}], january(31), reserved(100, months=2))
    assert found == approx(BOTH_MONTHS + 29.5 * 2400 * 4)


def test_a_late_run_rents_when_the_next_load_has_its_gpus():
    loads = [RUN, load("Next", date(2027, 3, 1), gpus=100, days=31)]
    found = forecast(loads, january(21), reserved(100, months=3))
    assert found == approx(90 * 2400 * 2 + 10 * 2400 * 4)


def test_rented_hours_take_the_price_of_their_days():
    prices = [{"gpu": "H100", "start": date(2027, 3, 1), "rate": 6}]
    found = forecast([RUN], january(21), reserved(100, months=2), prices=prices)
    assert found == approx(BOTH_MONTHS + 10 * 2400 * 6)


@pytest.mark.parametrize("idle", [100, 40])
def test_a_late_run_takes_idle_gpus_first(idle):
    found = forecast(
        [RUN], january(21), reserved(100, months=2), reserved(idle, date(2027, 3, 1), 1)
    )
    assert found == approx(BOTH_MONTHS + idle * 744 * 2 + (100 - idle) * 240 * 4)


def test_a_run_on_plan_rents_nothing():
    assert forecast([RUN], january(31), reserved(100, months=2)) == approx(BOTH_MONTHS)


@pytest.mark.parametrize(("charged", "overcharge"), [(1, 0), (2.5, 49 * 2400 * 0.5)])
def test_the_charge_for_reserved_gpus_moves_no_rent(charged, overcharge):
    row = january(21) | {"spend": 21 * 2400 * charged}
    found = forecast([RUN], row, reserved(100, months=2))
    assert found == approx(BOTH_MONTHS + overcharge + 10 * 2400 * 4)


def test_hours_rented_in_march_do_not_fill_gpus_left_idle_in_january():
    first = load("Run", gpus=100, hours=31 * 2400, uptime=1, finished="yes")
    second = load("Next", date(2027, 2, 1), gpus=100, hours=28 * 2400, uptime=1, scope=1.5)
    found = forecast([first, second], january(21), reserved(100, months=2))
    assert found == approx(BOTH_MONTHS + 14 * 2400 * 4)


def test_a_standing_load_that_grows_rents_beside_its_commitment():
    fleet = load("Run", gpus=100, days=59, scope=1.1)
    found = forecast([fleet], january(31), reserved(100, months=2))
    assert found == approx(BOTH_MONTHS + 5.9 * 2400 * 4)


def test_hours_after_the_programme_are_rented():
    run = load("Run", gpus=100, hours=365 * 2400, uptime=1)
    assert forecast([run], january(21), reserved(100)) == approx(365 * 2400 * 2 + 10 * 2400 * 4)


def test_the_rented_hours_carry_the_risk_in_rents():
    total = worked(
        [RUN | {"spread": 1}],
        {"rent_spread": 1.5},
        commitments=[reserved(100, months=2)],
        ledger=[january(21)],
    )["summary"].iloc[0]
    assert total.estimate_p90 == approx(BOTH_MONTHS + 10 * 2400 * 4 * 1.5)
