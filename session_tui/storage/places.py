"""Where a GM's files live. Nothing here creates a folder: whoever writes first does."""

import os
import sys
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("SESSION_TUI_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's raises on an unknown user)
    from platformdirs import user_data_path

    usual = user_data_path("session-tui", appauthor=False)
    return on_windows(usual, Path.home()) if sys.platform == "win32" else usual


def on_windows(app_data: Path, profile: Path) -> Path:
    """The Microsoft Store's Python redirects AppData, and takes that with it when removed. What is there stays."""
    own = profile / "session-tui-data"
    return app_data if app_data.is_dir() and not own.is_dir() else own


def campaigns_folder() -> Path:
    return home() / "campaigns"


def settings_file() -> Path:
    return home() / "settings.json"


def secrets_folder() -> Path:
    """For the host key and credentials. It is outside every campaign, so a copied campaign carries none."""
    return home() / "secrets"


def sources_folder() -> Path:
    """Notes of where on this machine each campaign's own ruleset was read from."""
    return home() / "sources"


def log_file() -> Path:
    return home() / "session-tui.log"
