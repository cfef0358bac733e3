"""What only Windows does, as far as it can be tried elsewhere."""

import errno
import os
import sys
from unittest.mock import Mock

import pytest
from session_tui.screens.library.outside_editor import windows_line

from session_tui.errors import Refusal
from session_tui.files import refusing
from session_tui.storage.places import on_windows
from session_tui.text import shell_command


def test_new_data_stays_out_of_app_data_and_old_data_is_not_moved(tmp_path):
    app_data = tmp_path / "AppData" / "session-tui"
    assert on_windows(app_data, tmp_path) == tmp_path / "session-tui-data"
    app_data.mkdir(parents=True)
    assert on_windows(app_data, tmp_path) == app_data


@pytest.mark.parametrize(
    ("code", "renamed_to", "is_read_only"), [(32, None, False), (5, "campaign.json", False), (5, None, True)]
)
def test_a_file_that_is_open_elsewhere_is_not_called_read_only(tmp_path, code, renamed_to, is_read_only):
    error = PermissionError(errno.EACCES, "denied")
    error.winerror, error.filename2 = code, renamed_to
    with pytest.raises(Refusal) as refusal, refusing("Not saved.", tmp_path):
        raise error
    assert ("is read-only" in str(refusal.value)) == is_read_only
    assert ("Another program has a file" in str(refusal.value)) != is_read_only


def test_exporting_over_a_file_that_is_open_elsewhere_says_so(game, tmp_path, monkeypatch):
    sheet, error = tmp_path / "party.csv", PermissionError(errno.EACCES, "Access is denied")
    sheet.write_text("as it was")
    error.winerror, error.filename2 = 5, str(sheet)
    monkeypatch.setattr(os, "replace", Mock(side_effect=error))
    assert f"Another program has {sheet} open" in game.refusal(f'export party "{sheet}" overwrite')
    assert sheet.read_text() == "as it was"


def test_a_last_backslash_does_not_escape_its_quote(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        line = shell_command("play", "D:\\My games\\")
    assert line == r'session-tui play "D:\My games\\"'


@pytest.mark.parametrize(
    ("editor", "start"),
    [
        ("code --wait", r'"C:\VS Code\bin\code.CMD" --wait'),
        (r'"C:\Program Files\np.exe" -multiInst "a b"', r'"C:\Program Files\np.exe" -multiInst "a b"'),
        ("'C:/Program Files/np.exe' -multiInst", '"C:/Program Files/np.exe" -multiInst'),
        (r"C:\Program Files\np.exe", r'"C:\Program Files\np.exe"'),
    ],
)
def test_the_editor_is_found_as_a_shell_would_find_it(monkeypatch, editor, start):
    found = {"code": r"C:\VS Code\bin\code.CMD", r"C:\Program Files\np.exe": r"C:\Program Files\np.exe"}
    monkeypatch.setattr("shutil.which", found.get)
    assert windows_line(editor, r"C:\Users\A&B\page.md") == rf'{start} "C:\Users\A&B\page.md"'
