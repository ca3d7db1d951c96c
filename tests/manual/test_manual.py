"""The manual keeps up with the code."""

import ast
import re
from functools import cache
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from tests.manual import command_line, reference
from tests.manual.reference import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("installers/*/README.md")]
# The first three are the systems' own. The others are not texts of the window's code.
NOT_IN_THE_WINDOW = {"More info", "Run anyway", "Open Anyway", "⋯", "Memory updated"}


@cache
def tokens(page):
    parser = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
    blocks = parser.parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def targets(page):
    found = [token.attrGet("href") or token.attrGet("src") for token in tokens(page)]
    links = [urlsplit(each) for each in found if each]
    return [((page.parent / unquote(link.path)).resolve() if link.path else page, link.fragment) for link in links]


def leads_somewhere(path, anchor):
    return path.exists() and (not anchor or anchor in {token.attrGet("id") for token in tokens(path)})


def test_the_generated_parts_are_current(qapp):
    assert reference.fill("--check", "--diff") == 0, "Run: python -m tests.manual.reference"


def test_every_link_leads_somewhere():
    broken = [(page.name, *target) for page in PAGES for target in targets(page) if not leads_somewhere(*target)]
    assert broken == []


def test_every_page_and_picture_is_linked_to():
    linked = {path for page in PAGES for path, _ in targets(page) if path != page}
    assert {*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/images/*")} <= linked


def test_the_pages_that_code_names_exist():
    files = [file for folder in ("app", "installers", "tests") for file in (ROOT / folder).rglob("*.py")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in [*files, ROOT / "pyproject.toml"])
    assert [name for name in re.findall(r"docs/[\w/-]+\.md", text) if not (ROOT / name).exists()] == []


def test_every_commands_json_is_described():
    described = (ROOT / "docs/reference/command-line.md").read_text(encoding="utf-8").partition("\n## JSON")[2]
    assert [name for name in command_line.with_json() if f"`{name}`" not in described] == []


@cache
def window_texts():
    """With 0 in the place of each number and field."""
    trees = [ast.parse(file.read_bytes()) for file in ROOT.glob("app/inglenook/ui/**/*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    texts = [call.args[0] for call in calls if getattr(call.func, "id", "") == "tr"]
    return {comparable(text.value) for text in texts if isinstance(text, ast.Constant)}


def comparable(name):
    return re.sub(r"\{\w*\}|\d+", "0", " ".join(name.split())).replace("’", "'").replace("&", "")


def test_the_guide_names_only_controls_that_the_window_has():
    """In the guide, a few words in bold are a control's name, or a path of them. A sentence in bold is a warning."""
    text = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/guide/*.md"))
    bold = [each for each in re.findall(r"\*\*([^*]+)\*\*", text) if not each.endswith(".")]
    named = {comparable(name) for each in bold for name in each.split(">")}
    assert named - window_texts() - NOT_IN_THE_WINDOW == set()
