"""The notices cover all the data, and the README's scores are those of the manual."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
NOTICE = (ROOT / "NOTICE.md").read_text("utf-8")


def test_every_data_file_has_its_terms():
    named = {file for name in re.findall(r"`(\w+/\S+)`", NOTICE) for file in ROOT.glob(name)}
    data = {
        file
        for folder in ("loader/data", "scripts", "benchmarks", "tests/fixtures")
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and file.suffix not in (".py", ".pyc")
    }
    assert named == data


def test_the_package_declares_the_licences_of_its_data():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert {"MIT", "CC-BY-SA-3.0", "BSD-2-Clause"} <= set(project["license"].split(" AND "))
    assert all(f"(licenses/{file.name})" in NOTICE for file in (ROOT / "licenses").iterdir())


def test_each_figure_of_the_readme_is_on_the_page_that_it_cites():
    figures = (ROOT / "README.md").read_text("utf-8").partition("## Figures")[2].partition("## ")[0]
    rows = re.findall(r"^\| \[.*?\]\(([^#)]+)(.*)", figures, re.MULTILINE)
    assert rows
    for page, row in rows:
        numbers = re.findall(r"\d+\.\d+", (ROOT / page).read_text("utf-8"))
        assert set(re.findall(r"\d+\.\d+", row)) <= set(numbers), row
