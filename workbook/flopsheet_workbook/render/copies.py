"""Nothing reads a copy of a tab of inputs. A copy can tell, as another sheet knows its place."""

from collections.abc import Callable

from flopsheet.engine.expr import Expr, equal, xl
from flopsheet_workbook.render.columns import Columns
from flopsheet_workbook.render.sheet import Sheet
from flopsheet_workbook.render.styles import Style

A_COPY = (
    "1 error to fix: this tab is a copy, and nothing typed here counts. Type on the original, "
    "or copy the whole file."
)

#: Writes the cell that holds a tab's place on another sheet, and returns the cell there.
Note = Callable[[Expr], Expr]


def place_among_tabs() -> Expr:
    """It is 0 where SHEET is unknown. TODAY makes it recalculate when tabs are moved."""
    return xl.IFERROR(xl.SHEET() + 0 * xl.TODAY(), 0)


def is_original(sheet: Sheet, column: str, note: Note) -> Expr:
    """It takes the first cell of the column."""
    own = sheet.put(column, place_among_tabs(), Style.KEY, ";;;", row=1)
    return xl.IFERROR(equal(own, note(own)), True)


def noted_in(totals: Columns, sheet: Sheet) -> Note:
    return lambda own: totals.own(
        f"#tab_{sheet.name.lower()}", f"Place of the tab {sheet.name}", own
    )
