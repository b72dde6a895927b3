"""flopsheet share: a copy of a workbook that needs nothing installed."""

import textwrap
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flopsheet import use_catalog
from flopsheet_cli.options import CatalogOption, ForceOption, FormatOption
from flopsheet_cli.output import NOT_ALL_WELL, Format, print_data
from flopsheet_cli.progress import working

if TYPE_CHECKING:
    from flopsheet_workbook.share.findings import Finding

_MOST_MESSAGES, _MOST_PLACES, _LONGEST_MESSAGE = 20, 10, 500
_SAMPLED = ", one of each kind"
_LAMBDA_LIMITS = "The copy needs Excel 365 or 2024. For any other program, pass --plain."
_NO_CALLS = "With no calls, it opens anywhere. It carries the functions, for Excel 365 or 2024."
_SCRIPT_LIMITS = "In Google Sheets, its calls need the script: flopsheet addin build flopsheet.gs"
_PLAIN_LIMITS = (
    "In the copy, text like 70B works only in the columns that have text now. A cell that is "
    "worked on a steps sheet shows #N/A if it is copied or sorted, or its range grows."
)


def share(
    source: Annotated[Path, typer.Argument(metavar="IN.xlsx", help="Yours. It is not changed.")],
    out: Annotated[Path, typer.Argument(metavar="OUT.xlsx", help="The copy to send.")],
    plain: Annotated[
        bool,
        typer.Option(
            "--plain",
            help="Write ordinary formulas, for LibreOffice, Google Sheets and Excel 2016.",
        ),
    ] = False,
    no_lambdas: Annotated[
        bool,
        typer.Option(
            "--no-lambdas", help="Take flopsheet's LAMBDAs out, for Google Sheets with its script."
        ),
    ] = False,
    catalog: CatalogOption = None,
    force: ForceOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Copy a workbook so that its flopsheet calls need no add-in.

    The copy carries the functions as LAMBDAs, for Excel 365, even if it has no calls yet. They
    are run and compared with Python. Exits with 1 if a call could not be converted or differs.
    """
    from flopsheet_workbook.share.share import share as make_copy

    use_catalog(catalog)
    with working(f"Converting and checking {source}"):
        report = make_copy(source, out, plain=plain, lambdas=not no_lambdas, force=force)
    problems, notes = report.problems, report.notes

    if output is Format.TABLE:
        added = "".join(f' Added the sheet "{name}".' for name in report.added_sheets)
        print(f"Wrote {out}.{added}")
        print(
            f"Formulas that call flopsheet: {report.formulas:,}. "
            f"Compared with Python: {report.checked:,}{_SAMPLED * report.sampled}. "
            f"Problems: {len(problems):,}."
        )
        if report.formulas:
            print(_PLAIN_LIMITS if plain else _SCRIPT_LIMITS if no_lambdas else _LAMBDA_LIMITS)
        elif not (plain or no_lambdas):
            print(_NO_CALLS)
        _print(problems, "problem")
        _print(notes, "note")
    else:
        print_data(list(map(asdict, problems + notes)), output, ["place", "level", "message"])
    raise typer.Exit(NOT_ALL_WELL if problems else 0)


def _print(findings: "list[Finding]", level: str) -> None:
    """The first few messages, each with its first few places."""
    places, shown = defaultdict(list), 0
    for finding in findings:
        places[finding.message].append(finding.place)
    for message in list(places)[:_MOST_MESSAGES]:
        first = places[message][:_MOST_PLACES]
        where = f" at {', '.join(first)}" if any(first) else ""
        print(f"{level.title()}{where}: {textwrap.shorten(message, _LONGEST_MESSAGE)}")
        shown += len(first)
    if shown < len(findings):
        print(f"There are {len(findings) - shown:,} more {level}s: --format csv lists them all.")
