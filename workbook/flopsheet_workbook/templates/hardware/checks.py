"""What can be wrong with a ranking."""

from collections.abc import Iterator, Sequence
from typing import Any

from flopsheet.catalog.lookups import iso_date
from flopsheet.engine.expr import Expr, equal, join, unequal, xl
from flopsheet.engine.inputs import Form
from flopsheet.engine.steps import ERROR, Check, Finding
from flopsheet.plans.hardware.model import MEMORY_KNOWN, USES_TERM, USUAL_MFU, USUAL_PRICE
from flopsheet.plans.run.checks import ON_TIME
from flopsheet.targets.excel import names
from flopsheet_workbook.render import words
from flopsheet_workbook.render.columns import UNFORESEEN, Columns
from flopsheet_workbook.render.form_reader import form_check
from flopsheet_workbook.render.rows import InputSheet
from flopsheet_workbook.render.workings import SheetBook


def ranking_checks(
    model: SheetBook, quotes: Form, unread: Sequence[Finding], settings: InputSheet, roofline: Expr
) -> Iterator[Check]:
    """`roofline` says what is wrong on that sheet, if anything."""
    no_rate = equal(settings.money.per_usd, 0), "A plan that is not in USD needs an exchange rate."
    findings = [settings.finding, *unread, no_rate]
    yield Check("The inputs are valid", findings, "Every input is within its bounds.", ERROR)
    yield form_check(model, quotes)
    yield model.formulas_are_whole()
    yield _catalog_check(model["ranking"], model["quotes"].size)
    yield from _warnings(model["ranking"], model["runs"], settings)
    found = unequal(roofline, ""), join("On the Roofline sheet: ", roofline)
    yield Check("The roofline can be drawn", [found], "Its chip and matmuls can be read.")


def _catalog_check(table: Columns, quotes: int) -> Check:
    unusable = xl.MATCH(UNFORESEEN, table.column("note"), 0)
    chip = table.at("gpu", unusable)
    findings = [
        (
            xl.ISNUMBER(unusable),
            join("On the Hardware sheet, a figure for ", chip, " is not a number in its unit."),
        ),
        (
            xl.COUNTA(names.column("name")) > table.size - quotes,
            "The Hardware sheet has more chips than the workings have rows for: delete a row.",
        ),
    ]
    return Check("Hardware has valid entries", findings, "Every chip is included.", ERROR)


def _warnings(table: Columns, runs: Columns, settings: InputSheet) -> Iterator[Check]:
    ranked = xl.COUNT(table.column("rank"))

    def row_of(place: int) -> Expr:
        return xl.MATCH(place, table.column("place"), 0)

    def at(place: int, key: str) -> Expr:
        return table.at(key, row_of(place))

    def first_that_fails(label: str) -> tuple[Expr, Any]:
        row = runs.first_with_text(runs.key_of_check(label))
        return xl.ISNUMBER(row), table.at("name", row)

    def cheapest_fails(label: str) -> Expr:
        return xl.IF(ranked > 0, unequal(runs.at(runs.key_of_check(label), row_of(1)), ""), False)

    yield Check(
        "At least one choice is ranked",
        [(equal(ranked, 0), join("Nothing can be ranked. ", at(1, "name"), ": ", at(1, "note")))],
        join(ranked, " are ranked. The Ranking sheet says why the rest are not."),
    )
    unranked = xl.COUNTIF(table.column("quote"), "?*") - xl.COUNTIFS(
        table.column("quote"), "?*", table.column("rank"), ">0"
    )
    yield Check(
        "Every quote is ranked",
        [(unranked > 0, "A quote has no rank. The Quotes sheet says why, beside it.")],
        "None is left out.",
    )
    is_odd, priced = first_that_fails(USUAL_PRICE)
    is_high, hopeful = first_that_fails(USUAL_MFU)
    yield Check(
        "Quotes are plausible",
        [
            (is_odd, join("Is the price of ", priced, " for one chip and one hour?")),
            (
                is_high,
                join("The MFU of ", hopeful, " is far above published runs. Is it measured?"),
            ),
        ],
        "No price or MFU stands out.",
    )
    is_long, bound = first_that_fails(USES_TERM)
    term = runs.key_of_check(USES_TERM)
    commits = runs.at(term, runs.first_with_text(term))
    yield Check(
        "Quotes commit no more than the run uses",
        [(is_long, join(bound, ": ", commits, " Compare it as an offer in a programme."))],
        "No term is much longer than the run.",
    )
    yield Check(
        "The model fits on the cheapest chip",
        [
            (
                cheapest_fails(MEMORY_KNOWN),
                "The cheapest chip may not hold the model: type its memory on the Hardware sheet.",
            ),
        ],
        "Its memory is known.",
    )
    is_slow = xl.IF(ranked > 0, at(1, "days") > settings["most_days"], False)
    slow = join("The cheapest takes ", words.duration(at(1, "days")), ". Compare equal fleets.")
    yield Check(
        "The cheapest finishes in time",
        [
            (cheapest_fails(ON_TIME), "The cheapest misses the deadline."),
            (is_slow, slow),
        ],
        "It is not unusually slow.",
    )
    dated = at(1, "price_date")
    is_dated_quote = xl.AND(xl.ISNUMBER(dated), unequal(at(1, "quote"), ""))
    is_stale = xl.IF(is_dated_quote, xl.TODAY() - dated > settings["stale_days"], False)
    old = join("The cheapest quote dates from ", iso_date(dated), ". Get a new one.")
    yield Check(
        "The cheapest quote is recent",
        [(is_stale, old)],
        "The cheapest choice does not depend on an old quote.",
    )
