"""Where a GM's files live. Nothing here creates a folder: whoever writes first does."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("SESSION_TUI_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's raises on an unknown user)
    from platformdirs import user_data_path

    return user_data_path("session-tui", appauthor=False)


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
