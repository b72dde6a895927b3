"""The manual's guides and examples run, its links lead somewhere, and generated files are fresh."""

import doctest
import re
import zipfile
from pathlib import Path

import pytest
import typer
from regenerate import regenerate

import flopsheet
from flopsheet_cli.app import app
from support.backends import as_lambda_in_ironcalc
from support.manual import cells, follow

ROOT = Path(__file__).parents[2]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
REFERENCE = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [*GUIDES, *REFERENCE]
#: A guide that works on the files of the one before it is run with that one.
CONTINUED = {"5-budget.md": "6-track.md"}

for_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [g.name for g in GUIDES if g.name not in CONTINUED.values()])
def test_a_guide_gives_its_figures(name, run):
    for guide in filter(None, (name, CONTINUED.get(name))):
        assert follow(read(ROOT / "docs/guides" / guide), run) > 0


@pytest.mark.parametrize("page", REFERENCE, ids=lambda page: page.name)
def test_a_pages_commands_run(page, run):
    follow(read(page), run)


def test_a_wrong_figure_is_caught(run):
    page = "```sh\nflopsheet calc GPUS_NEEDED 70B 15T H100 40% 30\n```\n\nIt takes **{}**."
    assert follow(page.format("6,144"), run) == 1
    for wrong in ("6,145", "144", "6"):
        with pytest.raises(AssertionError):
            follow(page.format(wrong), run)


@for_each_page
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_formulas_give_the_figures_beside_them():
    formulas, shown = zip(*(cell for page in PAGES for cell in cells(read(page))), strict=True)
    answers = [
        f"{answer:,.{len(figure.partition('.')[2])}f}"
        for answer, figure in zip(as_lambda_in_ironcalc(formulas), shown, strict=True)
    ]
    assert dict(zip(formulas, answers, strict=True)) == dict(zip(formulas, shown, strict=True))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@for_each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_links_every_page():
    readme = read(ROOT / "README.md")
    for page in set(PAGES) - {ROOT / "README.md"}:
        assert f"]({page.relative_to(ROOT).as_posix()})" in readme


def test_the_changelog_starts_with_this_version():
    assert re.search(r"^## (.*)", read(ROOT / "CHANGELOG.md"), re.M)[1] == flopsheet.__version__


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*pytest$", read(ROOT / "README.md"), re.M)
    assert command in (ROOT / ".ci/run").read_text()


def uncalculated(xml):
    """A formula's stored value follows today's date."""
    return re.sub(rb"(?<=</f>)(<v>[^<]*</v>|<v/>|<(num|str)Cache>.*?</\2Cache>)", b"", xml)


def rounded(xml):
    """The last digits of a number that Python worked out differ between processors."""
    return re.sub(rb"(?<=<v>)-?\d[\d.eE+-]*(?=</v>)", lambda n: b"%.9g" % float(n[0]), xml)


def content(path):
    if path.suffix not in (".xlsx", ".oxt"):
        return path.read_text(encoding="utf-8")
    with zipfile.ZipFile(path) as parts:  # core.xml holds the time of writing.
        return {
            name: rounded(uncalculated(parts.read(name)))
            for name in parts.namelist()
            if "core.xml" not in name
        }


def test_generated_files_are_fresh(tmp_path):
    (tmp_path / "docs").mkdir(), (tmp_path / "templates").mkdir()
    regenerate(tmp_path)
    made = [path.relative_to(tmp_path) for path in tmp_path.glob("*/*")]
    stale = [path for path in made if content(tmp_path / path) != content(ROOT / path)]
    assert made and not stale, "run python scripts/regenerate.py"


@for_each_page
def test_commands_within_sentences_and_tables_exist(page):
    for typed in re.findall(r"`flopsheet ([^`]+)`", read(page)):
        command, words = typer.main.get_command(app), typed.split()
        while hasattr(command, "commands") and words and words[0].isalpha():
            command = command.commands[words.pop(0)]
        flags = {"--help", *(flag for option in command.params for flag in option.opts)}
        assert {word for word in words if word.startswith("--")} <= flags, typed
