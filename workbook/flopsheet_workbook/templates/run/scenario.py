"""A scenario tab: inputs, the steps from model to money, and checks.

Every tab holds the same formulas, so any of them can be copied.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from types import SimpleNamespace

from openpyxl import Workbook

from flopsheet.engine.expr import Expr, equal, join, xl
from flopsheet.engine.inputs import Input
from flopsheet.engine.steps import Step
from flopsheet.plans.run.inheritance import inherit
from flopsheet.plans.run.inputs import GROUPS, INPUTS
from flopsheet.plans.run.model import Sized, as_given, check_run, work_out_scenario
from flopsheet.plans.run.results import shown
from flopsheet.plans.run.scenarios import Scenario
from flopsheet_workbook.render.checks import Status, add_checks, show_status
from flopsheet_workbook.render.copies import place_among_tabs
from flopsheet_workbook.render.front_page import FrontPage
from flopsheet_workbook.render.rows import (
    COLUMNS,
    InputSheet,
    Rows,
    first_problem,
    watch_formulas,
)
from flopsheet_workbook.render.sheet import ANY_TEXT, Sheet, row_of
from flopsheet_workbook.render.styles import AMBER, PALE_AMBER, Style
from flopsheet_workbook.templates.run import sentences
from flopsheet_workbook.templates.run.checks import Checked, errors_of, warnings_of
from flopsheet_workbook.templates.run.defaults import Defaults
from flopsheet_workbook.templates.run.links import MARK
from flopsheet_workbook.templates.run.tab_inputs import TabInputs

_COLUMNS = COLUMNS | {"own": 18, "inherited": 18, "change": 36}
#: How a tab's title starts until its name is on the Comparison.
UNLISTED = "Not compared yet"
_UNCHANGED = (
    "This tab has no changes from the base, whose main inputs are on Summary. A blank box uses "
    "the base's value, or else the Defaults sheet."
)


@dataclass(frozen=True)
class Tab:
    """The base's tab, whose layout every other one shares."""

    sheet: Sheet
    title: Expr
    number: Expr
    #: What it says of the deadline and the budget.
    targets: Expr
    #: The cell to type in, by the row's name.
    boxes: dict[str, Expr]
    #: The first and the last row of each closed group of inputs.
    groups: dict[str, tuple[int, int]]
    given: SimpleNamespace
    run: Rows
    sized: Sized
    status: Status

    def figure(self, key: str) -> tuple[Step, Expr]:
        """The step of this name, or else the input."""
        if key in self.run.declared:
            return self.run.declared[key], self.run[key]
        return as_step(INPUTS[key]), getattr(self.given, key)

    def type_in(self, sheet: Sheet, scenario: Scenario, elsewhere: Collection[str] = ()) -> None:
        """Fill this tab, or a copy of it, with a scenario but for the inputs `elsewhere`."""
        odd_name = scenario.name if scenario.name != sheet.name else None
        named = {"full_name": odd_name, "full_name_tab": odd_name and sheet.name}
        live = {
            key: self.run[step] * factor if factor != 1 else self.run[step]
            for key, (step, factor) in scenario.of_base.items()
        }
        typed = {key: value for key, value in scenario.inputs.items() if key not in elsewhere}
        for key, value in {**typed, **live, **named}.items():
            sheet.fill(self.boxes[key], shown(value))
        for title, rows in self.groups.items():
            if any(entry.name in typed for entry in GROUPS[title]):
                sheet.group_rows(*rows, closed=False)
        for key, reason in {**scenario.reasons, "full_name": scenario.note}.items():
            row = row_of(self.boxes[key])
            sheet.put("reason", reason, Style.INPUT, row=row, align="left", wrap=True)


def as_step(entry: Input) -> Step:
    kind = entry.kind
    return Step(kind.label, kind.number_format, kind.unit, kind.help)


def add_tab(
    book: Workbook, name: str, settings: InputSheet, defaults: Defaults, summary: FrontPage
) -> Tab:
    """With nothing typed in it yet."""
    sheet, money = Sheet(book, name, _COLUMNS, landscape=False), settings.money
    title_row, answer_row, targets_row, status_row, changes_row = (
        sheet.next_row() for _ in range(5)
    )
    top = sheet.row + 1
    typed = TabInputs(sheet, settings, defaults)
    boxes, own, base, in_use = typed.boxes, typed.own, typed.base, typed.in_use
    changes = sheet.span(sheet.cell("change", top), sheet.cell("change"))
    for key, value in inherit(own, base).items():
        sheet.fill(in_use[key], value)
    defaults.follow(own, summary.values)

    last_printed = sheet.row
    sheet.heading(
        label="Workings",
        typed="",
        value="",
        unit="",
        note="Every step, in order: click the + to open",
    )
    workings = sheet.row
    inputs, run = {**in_use, "per_usd": money.per_usd}, Rows(sheet, money, INPUTS)
    sized = work_out_scenario(inputs, run)
    check_run(inputs, run)
    for title, (row, cells) in run.sections.items():
        watch_formulas(sheet, cells, f"under {title}", row)
    sheet.group_rows(workings, sheet.row)
    typed.show_results(run)
    given = as_given(inputs)
    problem = first_problem(sheet, top)
    errors = errors_of(
        problem,
        list(in_use.values()),
        run,
        [settings.finding, defaults.inputs.finding, summary.finding],
    )
    tab = Checked(given, run, own, base, settings)
    status = add_checks(sheet, [errors, *run.checks.values(), *warnings_of(tab)])

    sheet.heading(label="This tab", typed="", value="", unit="", note="", reason="Note")
    about = sheet.row
    for key, label, note in (
        (
            "full_name",
            "Name in full",
            "For a name that is too long for a tab. Blank uses the tab's name.",
        ),
        ("full_name_tab", "... while the tab is named", "So that a copy does not take the name."),
    ):
        sheet.entry(label, None, "", note, key=key, lines=2)
        boxes[key] = sheet.put("typed", None, Style.INPUT, align="left")
        sheet.put("value", join(boxes[key], ""), Style.NOTE)
    listed = join(*(sheet.cell("change", row_of(cell)) for cell in own.values()))
    changed = xl.IF(equal(xl.COUNTIF(changes, ANY_TEXT), 0), "", xl.MID(listed, 3, 2000))
    sheet.entry("Changes from the base", None, "", changed, key="changes", lines=2)
    changed = sheet.cell("note")
    said = xl.IF(equal(changed, ""), _UNCHANGED, join("This tab changes ", changed))
    sheet.line(said, row=changes_row)
    sheet.entry("Currency", money.label, "", "From the Settings sheet.", key="currency")
    position = place_among_tabs()
    note = "Used to find this tab's name on the Comparison sheet."
    number = sheet.entry("Place among the tabs", position, "", note, key=MARK, number_format="0")

    sheet.group_rows(about, sheet.row)

    heading = sheet.line(None, Style.TITLE, row=title_row)
    band = sheet.span(heading, sheet.cell("reason", title_row))
    sheet.highlight(band, equal(xl.LEFT(heading, len(UNLISTED)), UNLISTED), AMBER, PALE_AMBER)
    answer = join(
        sentences.obstacle(run), sentences.total(run, money), " ", sentences.time(given, run)
    )
    sheet.line(status.unless_broken(answer), Style.ANSWER, row=answer_row)
    targets = xl.TRIM(join(sentences.deadline(run), " ", sentences.budget(given, run, money)))
    targets = sheet.line(status.unless_broken(targets, ""), row=targets_row)
    show_status(sheet, status.with_finding, status_row, "reason")
    sheet.row = last_printed
    # Excel opens no group on a protected sheet. The checks notice a formula that is typed over.
    sheet.finish(frozen_rows=status_row, last_printed="reason", protected=False)
    return Tab(sheet, heading, number, targets, boxes, typed.groups, given, run, sized, status)
