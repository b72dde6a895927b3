"""Summary: the page that the ranking opens on, with the answer and the run's main inputs."""

from collections.abc import Mapping
from typing import Any

from openpyxl import Workbook

from flopsheet.catalog.lookups import iso_date
from flopsheet.engine.expr import Expr, equal, join, unequal, xl
from flopsheet.engine.steps import AMOUNT, WHOLE, WORDS
from flopsheet.plans.hardware.inputs import INPUTS
from flopsheet.plans.hardware.model import MEASURED
from flopsheet.plans.run.checks import ON_TIME
from flopsheet.plans.run.inputs import main_inputs
from flopsheet.plans.run.inputs.words import NONE
from flopsheet_workbook.render import words
from flopsheet_workbook.render.charts import add_range_chart
from flopsheet_workbook.render.checks import Status
from flopsheet_workbook.render.copies import noted_in
from flopsheet_workbook.render.currency import Currency
from flopsheet_workbook.render.front_page import FrontPage, first_finding
from flopsheet_workbook.render.styles import PALE_RED, RED, Style
from flopsheet_workbook.render.workings import SheetBook
from flopsheet_workbook.templates.hardware.ranking import Listing

SHORTLIST = 8

_IN_THE_CHART = 5
_LINKS = ("Ranking", "Quotes", "Run", "Hardware", "About")
_HOW_TO_READ = (
    "To use your own price, add it on the Quotes sheet. Other chips are costed at their median "
    "public price."
)


def start_summary(
    book: Workbook, typed: Mapping[str, Any], reasons: Mapping[str, str], money: Currency
) -> FrontPage:
    names = [name for name in main_inputs(typed) if name in INPUTS]
    entries = [INPUTS[name] for name in (*names, "precision")]
    return FrontPage(
        book,
        "Which hardware for this run",
        entries,
        typed,
        money,
        sentences=6,
        blanks={entry.name: entry.default for entry in entries},
        reasons=reasons,
    )


def finish_summary(
    page: FrontPage, model: SheetBook, listing: Listing, money: Currency, status: Status
) -> list[Expr]:
    """Returns the cells of its sentences, from the answer to the status."""
    answer = _add_answer(page, model, listing, money)
    page.say(_HOW_TO_READ)
    runs, row = model["runs"], listing.at(1, "row")
    for name, value in page.values.items():
        in_use = runs.at(name, row) if name in runs.letters else value
        shown = xl.IFERROR(xl.IF(equal(in_use, NONE), "", in_use), "")
        page.show_in_use(name, shown, INPUTS[name].kind.number_format)
    where = page.beside_inputs()
    names, likely, above = _add_shortlist(page, listing, money)
    add_range_chart(where, "The five cheapest", names, likely, above)

    ranking = model["ranking"]
    ranked = xl.COUNT(ranking.column("rank"))
    rest = xl.COUNT(ranking.column("place")) - ranked
    counts = join("The Ranking sheet has all ", ranked, " that are ranked, and says why ", rest)
    page.sheet.line(status.unless_broken(join(counts, " are not."), ""))
    page.list_findings("Findings", status)
    note = noted_in(model.totals, page.sheet)
    said = page.finish(join("Status: ", status.with_finding), _LINKS, first_finding(status), note)
    return [*answer, said]


def _add_shortlist(page: FrontPage, listing: Listing, money: Currency) -> list[Expr]:
    """Returns the names, the likely costs and the rest of the range, for the chart."""
    sheet = page.sheet
    sheet.next_row()
    titles = {"typed": join("Cost, ", money.label), "value": "Against cheapest", "unit": "GPUs"}
    page.band(right=("unit",), label="Cheapest first", note="Range and time", **titles)
    sheet.put("reason", "Price of a GPU-hour", Style.HEADING)
    sheet.put("gap", "Remarks", Style.HEADING)
    top = sheet.row + 1
    for place in range(1, SHORTLIST + 1):
        sheet.next_row(lines=2.5)
        at = {key: listing.at(place, key) for key in listing.sheet.letters}
        low, high = money.spoken(at["cost_p10"]), money.spoken(at["cost_p90"])
        dated = xl.IF(xl.ISNUMBER(at["price_date"]), join(" on ", iso_date(at["price_date"])), "")
        price = join(money.sign, words.amount(at["rate"]), " an hour", dated)
        for column, value, number_format, style in (
            ("label", at["name"], WORDS, Style.LABEL),
            ("typed", at["total_cost"], AMOUNT, Style.RESULT),
            ("value", at["total_cost"] / listing.at(1, "total_cost") - 1, "+0.0%;;", Style.WORKING),
            ("unit", at["gpus"], WHOLE, Style.WORKING),
            (
                "note",
                join(low, " to ", high, ", in ", words.duration(at["days"])),
                WORDS,
                Style.LABEL,
            ),
            ("reason", price, WORDS, Style.NOTE),
            ("gap", at["note"], WORDS, Style.NOTE),
            ("own", at["cost_p90"] - at["total_cost"], AMOUNT, Style.WORKING),
        ):
            page.figure(column, xl.IF(xl.ISNUMBER(at["rank"]), value, ""), number_format, style)
    ends = top, top + _IN_THE_CHART - 1
    columns = "label", "typed", "own"
    return [sheet.span(*(sheet.cell(column, row) for row in ends)) for column in columns]


def _how_sure(model: SheetBook, listing: Listing) -> Any:
    """Of the choice. It is no warning, since a ranking from published runs is seldom sure."""
    runs, (first, second) = model["runs"], (listing.at(place, "row") for place in (1, 2))
    lead = listing.at(2, "total_cost") / listing.at(1, "total_cost") - 1
    differs = unequal(model["ranking"].at("gpu", first), model["ranking"].at("gpu", second))
    close = xl.AND(differs, lead < model.settings["close_call"])
    verdict = xl.IF(close, " more, which is too close to call without pilot runs. ", " more. ")
    rival = join(listing.at(2, "name"), " costs ", words.percent(lead), verdict)
    is_measured = equal(runs.at(runs.key_of_check(MEASURED), first), "")
    unmeasured = "The cheapest chip has no published benchmark: run a pilot before you commit."
    rival = xl.IF(xl.ISNUMBER(listing.at(2, "rank")), rival, "")
    dated = listing.at(1, "price_date")
    is_old = xl.IF(xl.ISNUMBER(dated), xl.TODAY() - dated > model.settings["stale_days"], False)
    old = xl.IF(is_old, join(" The winner's price is from ", iso_date(dated), "."), "")
    return xl.TRIM(join(rival, xl.IF(is_measured, "", unmeasured), old))


def _add_answer(page: FrontPage, model: SheetBook, listing: Listing, money: Currency) -> list[Expr]:
    def say(*parts: Any, style: Style = Style.TEXT, instead: str = "") -> Expr:
        return page.say(xl.IF(xl.ISNUMBER(listing.at(1, "rank")), join(*parts), instead), style)

    def best(rank: str, key: str) -> Expr:
        """Of those that tie, the cheapest."""
        return xl.INDEX(listing.column(key), xl.MATCH(1, listing.column(rank), 0))

    def name(rank: str) -> Any:
        others = xl.COUNTIF(listing.column(rank), 1) - 1
        tie = xl.IF(others > 0, join(" (tied with ", words.counted(others, "other"), ")"), "")
        return join(best(rank, "name"), tie)

    def cost(key: str, rank: str = "rank") -> Any:
        return money.spoken(best(rank, key))

    runs, row = model["runs"], listing.at(1, "row")
    is_on_time = equal(runs.at(runs.key_of_check(ON_TIME), row), "")
    late = xl.IF(is_on_time, "", " It misses the deadline.")
    lowest = join(name("rank"), " has the lowest likely cost, about ", cost("total_cost"), ".")
    headline = say(lowest, late, style=Style.HEADLINE, instead="No answer yet.")
    page.flag(headline, "It misses", (RED, PALE_RED))

    spread = join("The likely range is ", cost("cost_p10"), " to ", cost("cost_p90"), ". ")
    fleet = words.counted(best("rank", "gpus"), "GPU")
    time = join("It takes ", words.duration(best("rank", "days")), " on ", fleet, ".")
    is_more = runs.at("total_cost", row) > runs.at("compute_cost", row)
    includes = xl.IF(is_more, "That includes the other costs. ", "That covers compute only. ")
    fastest = join(name("days_rank"), ", in ", words.duration(best("days_rank", "days")))
    energy = words.spoken(best("energy_rank", "kwh"), 1)
    energy = xl.IFERROR(join(name("energy_rank"), ", at ", energy, " kWh."), "unknown.")
    return [
        headline,
        say(spread, includes, time, style=Style.ANSWER),
        say(_how_sure(model, listing)),
        say(words.downtime(best("rank", "uptime"), runs.at("whole_run_factor", row))),
        say(
            "Fastest: ",
            fastest,
            " for ",
            cost("total_cost", "days_rank"),
            ". Least energy: ",
            energy,
        ),
    ]
