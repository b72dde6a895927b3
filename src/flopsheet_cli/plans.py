"""Writing the plan for one run, and printing a plan's scenarios."""

from pathlib import Path
from typing import Any

import typer

from flopsheet import gpu_price_date
from flopsheet.plans.run.inputs.words import ASSUMED, AUTO, EXPECTED, FAILURES, NONE, PILOT
from flopsheet.plans.run.results import as_record
from flopsheet.plans.run.scenarios import STARTED, Scenario
from flopsheet.values.quantities import spoken
from flopsheet_cli.output import Format, cell_text, money_format, print_data, print_table
from flopsheet_cli.progress import working
from flopsheet_workbook.formats.scenarios import BETWEEN_FINDINGS
from flopsheet_workbook.new.run import write_scenarios

Row = dict[str, Any]

_SOURCES = {
    EXPECTED: "forecast",
    PILOT: "from the pilot",
    FAILURES: "from failures and pre-emptions",
    ASSUMED: "with a typed MFU",
    NONE: "no downtime",
}


def new_plan(
    out: Path,
    table: Path | None,
    given: dict[str, str],
    date_order: str | None,
    *,
    force: bool,
    output: Format,
) -> None:
    with working(f"Writing {out}"):
        written = write_scenarios(out, table, given, force=force, date_order=date_order)
    if output is Format.TABLE:
        print("\n".join(written.answer), end="\n\n")
    print_scenarios(written.rows, output)
    if output is Format.TABLE:
        print(f"\nWrote {out}")
    if assumed := _assumed(written.base, written.rows[0]):
        typer.echo(f"Assumed, since not given: {', '.join(assumed)}.", err=output != Format.TABLE)


def print_scenarios(rows: list[Row], output: Format) -> None:
    records = [as_record(row) for row in rows]
    if output is not Format.TABLE:
        print_data(records, output)
        return
    in_hours = all((record["days"] or 0) < 1 for record in records)
    print_table([_glance(record, in_hours=in_hours) for record in records], left=("Chip",))
    findings: dict[str, list[str]] = {}
    for row in rows:
        for finding in filter(None, row["findings"].split(BETWEEN_FINDINGS)):
            findings.setdefault(finding, []).append(row["scenario"])
    print("\n" * bool(findings), end="")
    for finding, names in findings.items():
        print(f"{'Every scenario' if len(names) == len(rows) > 1 else ', '.join(names)}: {finding}")


def _glance(row: Row, *, in_hours: bool) -> dict[str, str]:
    time = "" if row["days"] is None else f"{row['days'] * (24 if in_hours else 1):,.1f}"
    money = money_format(row["total_cost"])
    return {
        "Scenario": row["scenario"],
        "Chip": cell_text(row["gpu"], ""),
        "GPUs": cell_text(row["gpus"], ",.0f"),
        "MFU": cell_text(row["mfu"], ".1%"),
        "Uptime": cell_text(row["uptime"], ".0%"),
        "Hours" if in_hours else "Days": time,
        f"Total, {row['currency']}": cell_text(row["total_cost"], money),
    }


def _assumed(base: Scenario, row: Row) -> list[str]:
    assumed = [
        f"--{name} {row[name] if isinstance(row[name], str) else spoken(row[name])}"
        for name, reason in base.reasons.items()
        if reason == STARTED
    ]
    assumed += [
        f"--{name} {row[name]:.1%} ({_SOURCES[row[f'{name}_from']]})"
        for name in ("mfu", "uptime")
        if name not in base.inputs
    ]
    if base.inputs.get("rate", AUTO) == AUTO:
        basis = "the cost of owning"
        if row["market"] != "owned":
            listed = gpu_price_date(row["gpu"], "spot" if row["market"] == "spot" else "on-demand")
            basis = f"listed on {listed}" + ", less a discount" * (row["market"] == "reserved")
        assumed.append(f"--rate {row['rate']:.4g} ({basis})")
    return assumed
