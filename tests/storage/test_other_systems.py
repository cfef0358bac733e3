"""What only Windows does, as far as it can be tried elsewhere."""

import errno

import pytest

from session_tui.errors import Refusal
from session_tui.files import refusing
from session_tui.storage.places import on_windows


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
