"""Small programmes, typed as a user would type them."""

import random
from dataclasses import replace
from datetime import date, timedelta

from flopsheet.engine.inputs import Row
from flopsheet.plans.programme.forms import KINDS
from flopsheet.plans.programme.model import calculate
from flopsheet.plans.programme.plan import FORMS, around, with_settings
from flopsheet.plans.programme.results import results
from flopsheet.tables.importer import read_values

INPUTS = {form.name: form.inputs for form in FORMS}
NEW_YEAR = date(2027, 1, 1)
CAUSES = ["scope_variance", "efficiency_variance", "downtime_variance", "price_variance"]


def entries(form, *rows):
    return [read_values(row, INPUTS[form], place=f"{form} {n}") for n, row in enumerate(rows, 1)]


def load(name, start=NEW_YEAR, **cells):
    return {"load": name, "kind": "pretraining", "gpu": "H100", "start": start, **cells}


# At 50% MFU these tokens take 8,000 useful hours, so the plan buys 10,000 for 40,000.
RUN = load("Run", params=9.89e9, tokens=240e9, mfu=0.5, uptime=0.8, gpus=8)
QUARTER = {"load": "run", "date": date(2027, 1, 20), "tokens": 60e9, "spend": 20_000}
QUARTER |= {"useful_hours": 2500, "fault_hours": 1000, "queue_hours": 500}


def reserved(cards, start=NEW_YEAR, months=12, **cells):
    return {
        "gpu": "H100",
        "terms": "reserved",
        "cards": cards,
        "start": start,
        "months": months,
    } | cells


def programme(loads, settings=(), **tables):
    """From January 2027, with H100s at 4 on demand and 2 reserved, no spot and no overhead."""
    made = around(entries("loads", *loads))
    tables = {"chips": [{"gpu": "H100", "rate": 4, "reserved_rate": 2}], **tables}
    rows = {form: entries(form, *rows) for form, rows in tables.items()}
    usual = {"start": 46388.0, "months": 12, "overhead": 0, "spot_share": 0}
    return with_settings(replace(made, rows={**made.rows, **rows}), **usual | dict(settings))


def worked(*args, **kwargs):
    return results(calculate(programme(*args, **kwargs)))


def approval_of(plan):
    """Its approvals, with its block to approve pasted under them."""
    draft = calculate(plan)["draft"]
    keys = [entry.name for entry in INPUTS["approvals"] if entry.name in draft.declared]
    block = [Row("", **{key: draft[key][n] for key in keys}) for n in range(draft.size)]
    return [*plan.rows["approvals"], *block]


def any_programme(seed, size=8, *, gap_work=True):
    """Loads of every sort on two chips, with commitments, batches and a ledger."""
    pick = random.Random(seed)
    months = pick.choice([7, 12, 25, 36])
    gpus = ("H100", "B200")

    def day(within):
        return NEW_YEAR + timedelta(pick.randrange(within))

    def size_of():
        cards = pick.randint(1, 300)
        sorts = [
            {"gpus": cards, "days": pick.randint(1, 60)},
            {"gpus": cards},
            {"gpus": cards, "hours": cards * pick.uniform(1, 1400)},
            {"days": pick.randint(5, 60), "hours": pick.uniform(1e3, 1e5)},
            {"gpus": cards + 64, "params": 3e9, "tokens": pick.uniform(1e9, 1e12)},
            {"params": 8e9, "tokens_per_second": pick.uniform(1e3, 1e5), "days": 30.5},
            {"fills_gaps": "yes", "hours": pick.uniform(1e3, 4e5), "days": pick.randint(9, 90)},
            {"fills_gaps": "yes", "params": 1e9, "tokens": 1e11, "runs": 40, "mfu": 0.3},
        ]
        return pick.choice(sorts if gap_work else sorts[:-2])

    loads = [
        load(f"Load {n}", day(months * 30 - 95), kind=pick.choice(KINDS[:5]), gpu=pick.choice(gpus))
        | {"priority": pick.randint(1, 4), "on": pick.choice(["yes"] * 7 + ["no"])}
        | {"scope": pick.choice([1, 1, 1.3]), "finished": pick.choice(["no", "no", "yes"])}
        | ({"batch": pick.choice("AB")} if n % 4 else {})
        | size_of()
        for n in range(size)
    ]
    owning = {"capex": 30_000, "life_years": 3, "facility": 1000, "operations": 500}
    starts = [date(pick.choice([2026, 2027]), pick.randint(1, 12), 1) for _ in range(4)]
    ledger = [
        {"load": f"load {pick.randrange(size // 2 + 1) or 'unknown'}", "date": day(120)}
        | {column: pick.uniform(0, 4000) for column in ("useful_hours", "fault_hours", "spend")}
        | {"tokens": pick.uniform(0, 1e10)}
        for _ in range(size)
    ]
    return programme(
        loads,
        {
            "months": months,
            "fiscal_month": pick.randint(1, 12),
            "overhead": 0.15,
            "spot_share": 0.6,
        },
        chips=[{"gpu": g, "rate": 4, "spot_rate": 2, "reserved_rate": 2.5, **owning} for g in gpus],
        commitments=[
            *(
                reserved(
                    pick.randint(1, 200), s, pick.randint(1, 30), gpu=pick.choice(gpus), prepaid=0.3
                )
                for s in starts[:3]
            ),
            {"gpu": "H100", "terms": "owned", "cards": 96, "start": starts[3]},
        ],
        ledger=ledger,
    )
