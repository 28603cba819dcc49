"""The manual's examples are played, and its links followed."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md", "docs/house-charts.md"])
async def test_examples_give_the_replies_shown(play, page):
    shutil.copytree(ROOT / "docs" / "examples", Path.cwd(), dirs_exist_ok=True)
    blocks = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", (ROOT / page).read_text("utf-8"))
    lines = [line.strip() for language, block in blocks if not language for line in block.splitlines()]
    assert any(line.startswith(">") for line in lines)
    for line in lines:
        if not line.startswith(">"):
            said = await play(line)
        else:
            assert line.removeprefix("> ") in said.text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
