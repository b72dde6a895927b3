"""Writing the hardware template, and printing its ranking."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from flopsheet.values.quantities import spoken
from flopsheet_cli.output import Format, cell_text, money_format, print_data, print_table
from flopsheet_cli.progress import working
from flopsheet_workbook.new.hardware import write_ranking
from flopsheet_workbook.templates.hardware.summary import SHORTLIST

if TYPE_CHECKING:
    import pandas as pd


def new_ranking(
    out: Path,
    quotes: Path | None,
    given: dict[str, str],
    date_order: str | None,
    *,
    force: bool,
    output: Format,
) -> None:
    with working(f"Writing {out}"):
        written = write_ranking(out, quotes, given, force=force, date_order=date_order)
    if output is Format.TABLE:
        print("\n".join(written.answer), end="\n\n")
    print_ranking(written.table, "USD", output)
    if output is Format.TABLE:
        print(f"\nWrote {out}, which lists all {len(written.table)}.")
    if assumed := [f"--{name} {spoken(value)}" for name, value in written.assumed.items()]:
        typer.echo(f"Assumed, since not given: {', '.join(assumed)}.", err=output != Format.TABLE)


def print_ranking(table: pd.DataFrame, currency: str, output: Format) -> None:
    known = table.astype(object).where(table.notna(), None)
    rows = [{str(key): value for key, value in row.items()} for row in known.to_dict("records")]
    if output is Format.TABLE:
        shown = [row for row in rows if row["rank"]][:SHORTLIST] or rows[:SHORTLIST]
        print_table([_glance(row, currency) for row in shown], left=("Chip", "Quote", "Remarks"))
    else:
        print_data(rows, output)


def _glance(row: dict[str, Any], currency: str) -> dict[str, str]:
    money = money_format(row["total_cost"])
    return {
        "Rank": cell_text(row["rank"]),
        "Chip": row["gpu"],
        "Quote": row["quote"],
        "GPUs": cell_text(row["gpus"]),
        f"Likely, {currency}": cell_text(row["total_cost"], money),
        "P10": cell_text(row["cost_p10"], money),
        "P90": cell_text(row["cost_p90"], money),
        "Days": cell_text(row["days"], ",.2f" if (row["days"] or 0) < 1 else ",.1f"),
        "kWh": cell_text(row["kwh"]),
        "Remarks": row["note"],
    }
