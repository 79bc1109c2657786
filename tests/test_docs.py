"""The manual's examples give the output that it shows, and it mentions every command, option and view."""

import json
import re
from pathlib import Path

import pytest
import typer

from lexdb.cli import COMMANDS
from lexdb.cli.main import build_app
from tests.manual import Reader, blocks, commands, is_shown

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


@pytest.fixture
def reader(wordnet_db, tmp_path):
    return Reader(tmp_path, wordnet_db.path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(PAGES[page], "console")])
def test_commands_print_what_the_page_shows(reader, page):
    wrong = [
        f"$ {command}\n{output}"
        for command, shown in commands(PAGES[page])
        if not is_shown(output := reader.shell(command), shown or "...")
    ]
    assert not wrong, "The page should show:\n" + "".join(wrong)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(PAGES[page], "python")])
def test_python_prints_what_the_page_shows(reader, page):
    code = "\n".join(blocks(PAGES[page], "python"))
    shown = re.findall(r"# => (.*)", code)
    output = reader.python(code)
    assert is_shown(output, "...".join(["", *shown, ""]) if shown else "..."), output


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(PAGES[page], "pycon")])
def test_python_sessions_go_as_the_page_shows(reader, page):
    (reader.folder / "session.txt").write_text("\n".join(blocks(PAGES[page], "pycon")), encoding="utf-8")
    reader.shell("python -m doctest -o ELLIPSIS -o NORMALIZE_WHITESPACE session.txt")


def test_the_json_that_is_shown_is_what_tagging_gives(wordnet_db):
    shown = [json.loads(block) for block in blocks(MANUAL, "json") if '"tokens"' in block]
    assert shown
    for sentence in shown:
        [tagged] = json.loads(wordnet_db.tag_json([sentence["text"]])[0])
        at = {token["start"]: token for token in tagged["tokens"]}
        for token in sentence["tokens"]:
            assert {name: at[token["start"]].get(name) for name in token} == pytest.approx(token, abs=0.1)


def test_output_is_told_from_commands_and_compared():
    [(command, shown), bare] = commands("```console\n$ lexdb sql \\\n  1\nn\n...\n0.2\n$ true\n```")
    assert (command, bare) == ("lexdb sql \\\n  1", ("true", ""))
    assert is_shown("n\n-\n  0.2\n", shown)
    assert not is_shown("n\n-\n  0.25\n", shown)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_on_a_page_about_its_command(name):
    text = "\n".join(page for page in PAGES.values() if f"lexdb {name}" in page)
    command = typer.main.get_command(build_app()).commands[name]
    options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
    assert "--db" in options
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", text)] == []


def test_every_view_is_documented(tiny_db):
    views = tiny_db.sql(
        "SELECT view_name FROM duckdb_views() WHERE NOT internal AND schema_name = 'main'"
    ).to_dicts()
    assert len(views) > 10
    assert [view for view in views if f"`{view['view_name']}`" not in MANUAL] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = folder / (path or page)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
