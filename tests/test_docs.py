"""The manual's examples run, and it mentions every command, option and view."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from lexdb.cli import COMMANDS
from lexdb.cli.main import build_app

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


@pytest.fixture
def run(wordnet_db, tmp_path):
    """Run a program in an empty folder, with a database of its own that holds WordNet."""
    os.link(wordnet_db.path, os.environ["LEXDB_DB"])
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_commands_run(run, page):
    for command in re.findall(r"^\$ (.+)", "".join(blocks(page, "console")), re.MULTILINE):
        run("bash", "-o", "pipefail", "-c", command)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_runs(run, page):
    run(sys.executable, "-c", "\n".join(blocks(page, "python")))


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
