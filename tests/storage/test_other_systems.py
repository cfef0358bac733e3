"""What only Windows does, as far as it can be tried elsewhere."""

import errno

from session_tui.files import trouble
from session_tui.storage.places import on_windows


def test_new_data_stays_out_of_app_data_and_old_data_is_not_moved(tmp_path):
    app_data = tmp_path / "AppData" / "session-tui"
    assert on_windows(app_data, tmp_path) == tmp_path / "session-tui-data"
    app_data.mkdir(parents=True)
    assert on_windows(app_data, tmp_path) == app_data


def test_a_sharing_violation_is_not_called_read_only(tmp_path):
    error = PermissionError(errno.EACCES, "in use")
    error.winerror = 32
    assert trouble(error, tmp_path).startswith("Another program has a file")
