"""What keeps the source easy to find one's way in, and what the type checker must catch."""

import ast
import os
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
PACKAGES = ("session_tui", "screens")


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def test_a_types_name_has_one_meaning():
    homes = defaultdict(list)
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            name = getattr(node.targets[0], "id", "") if isinstance(node, ast.Assign) else getattr(node, "name", "")
            if name[:1].isupper() and not name.isupper():
                homes[name].append(path.relative_to(ROOT).as_posix())
    assert {name: paths for name, paths in homes.items() if paths[1:]} == {}


SLIPS = {
    "tx.update(replace(tx.character(who), hiden=True))": 'Unexpected keyword argument "hiden"',
    "tx.update(replace(tx.character(who), hp='7'))": 'Argument "hp"',
    "RollRequest(who=who, **tx.identity(RequestId))": 'Missing named argument "check"',
    "tx.character(tx.character(who).name)": '"character" of "Transaction" has incompatible type "str"',
    "tx.holder(task)": 'incompatible type "TaskId"; expected "CharacterId"',
    "tx.state.tasks[who]": 'Invalid index type "CharacterId"',
    "tx.actor(tx.character(who))": 'incompatible type "Character"; expected "CharacterId"',
    "run_locally()": 'in call to "run_locally"',
    "Connection(table)": 'Missing positional argument "seat"',
}


def test_mypy_catches_slips_where_the_parts_meet(tmp_path):
    """The slips are added to the command line's module that calls into the screens."""
    cli, shadow = Path("session_tui", "cli", "playing.py"), tmp_path / "playing.py"
    source = (ROOT / cli).read_text(encoding="utf-8")
    imports = (
        "from session_tui.game.model.ids import CharacterId, RequestId, TaskId\n"
        "from session_tui.game.model.requests import RollRequest\n"
        "from session_tui.game.transaction import Transaction\n"
        "from session_tui.structs import replace\n"
    )
    source = source.replace("run_locally(table, open_table, guided)", "run_locally()")
    slips = "".join(f"    {line}\n" for line in SLIPS if line != "run_locally()")
    head = "def slips(tx: Transaction, table: 'Table', who: CharacterId, task: TaskId) -> None:"
    shadow.write_text(f"{source}{imports}{head}\n{slips}", "utf-8")
    command = [sys.executable, "-m", "mypy", "--shadow-file", cli, shadow]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [line for line, error in SLIPS.items() if error not in found] == [], found


def test_the_first_frame_waits_for_neither_the_parser_nor_markdown():
    code = "import sys, session_tui.screens.app, session_tui.screens.tabs.fight; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "session_tui.connection" in modules
    assert not {"session_tui.grammar.search", "session_tui.commands.registry", "markdown_it"} & set(modules)


def test_a_command_imports_no_verb_of_another_subject():
    code = """
import sys
from session_tui.commands import forms, prompting
list(forms.after_verb("next"))
print(*sys.modules)
"""
    command, environment = [sys.executable, "-c", code], os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, env=environment, capture_output=True, check=True)  # It may have to make the list.
    modules = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout.split()
    assert "session_tui.commands.verbs.combat.fights" in modules
    assert not {"session_tui.commands.verbs.files", "session_tui.commands.verbs.story"} & set(modules)
