"""Textual's private names are used in one folder, and each exists in the version that is installed."""

import ast
import gc
import re
from pathlib import Path

from rich.console import Console
from rich.style import Style
from sitting import as_gm
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers import linux_driver

from session_tui import textual_internals

ROOT = Path(__file__).parents[2]
INTERNALS = Path(textual_internals.__file__).parent
OWN = {"_parser", "_guarded", "_update", "_shown", "_pieces", "_replace"}


def foreign_private_names(path):
    """Those reached through something other than self, and private modules. A class may use its own."""
    source = path.read_text(encoding="utf-8")
    own = set(re.findall(r"(?:self\.|def )(_\w+)", source)) | {"_replace", "_exit"}
    nodes = list(ast.walk(ast.parse(source)))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr)}
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and "._" in (node.module or "")}
    return attributes - (OWN if path.parent == INTERNALS else own), modules


def test_each_private_name_exists():
    holders = (App(), XTermParser(), Console(), Style())
    names = {name for path in INTERNALS.glob("*.py") for name in foreign_private_names(path)[0]}
    assert len(names) > 10
    assert [name for name in names if not any(hasattr(holder, name) for holder in holders)] == []
    assert all(hasattr(linux_driver, name) for name in ("getincrementaldecoder", "XTermParser"))


def test_no_other_module_uses_one():
    paths = [*(ROOT / "screens").rglob("*.py"), *(ROOT / "session_tui" / "remote").rglob("*.py")]
    assert {path.name: found for path in paths if any(found := foreign_private_names(path))} == {}
    handlers = re.compile(r"def _(on|watch|action|validate)_")
    assert [path.name for path in (ROOT / "screens").rglob("*.py") if handlers.search(path.read_text("utf-8"))] == []


async def test_closed_menus_leave_no_painted_lines_behind(demo):
    async def kept_after(openings):
        for _ in range(openings):
            await gm.press("<enter>")
            await gm.press("<escape>")
        gc.collect()
        return sum(isinstance(each, StylesCache) for each in gc.get_objects())

    async with as_gm(demo) as gm:
        at_first = await kept_after(1)
        assert await kept_after(8) < at_first + 8
