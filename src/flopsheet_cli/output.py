"""Printing rows as a table for people, or as CSV or JSON for programs."""

import csv
import io
import json
import sys
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from flopsheet.values.quantities import plain

#: Exit statuses: the work was done but found something wrong, or the input was refused.
NOT_ALL_WELL, BAD_INPUT = 1, 2

Rows = Sequence[Mapping[str, Any]]


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def print_data(rows: Rows | Mapping[str, Any], output: Format, columns: Sequence[str] = ()) -> None:
    """`columns` is needed only where there may be no rows."""
    if output is Format.JSON:
        print(json.dumps(rows, indent=2, default=str))
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # A saved file must keep every name as it is.
    rows = [rows] if isinstance(rows, Mapping) else rows
    writer = csv.DictWriter(sys.stdout, columns or list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: inert(value) for key, value in row.items()} for row in rows)


def print_table(rows: Sequence[Mapping[str, str]], left: Sequence[str] = ()) -> None:
    """The first column and those in `left` hold words; the rest hold figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, title in enumerate(rows[0]):
        words = position == 0 or title in left
        table.add_column(title, justify="left" if words else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row.values()))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def rounded(number: float) -> str:
    """A result as people read it: whole above 10,000, and to about five digits below.

    >>> rounded(13270980.79), rounded(295.22388), rounded(6.3e24)
    ('13,270,981', '295.22', '6.3e+24')
    """
    return f"{number:,.0f}" if 1e4 <= abs(number) < 1e15 else plain(float(f"{number:.5g}"))


def cell_text(value: Any, form: str = ",.0f") -> str:
    """A table's cell is blank where its value is unknown."""
    return "" if value is None else format(value, form)


def money_format(total: float | None) -> str:
    """With cents if the total is small."""
    return ",.2f" if (total or 0) < 100 else ",.0f"


def inert(value: Any) -> Any:
    """A spreadsheet would run a CSV cell that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
