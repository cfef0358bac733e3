"""What the user is told when a command of the command line fails, and where the details go."""

import io
import logging
import sys
from pathlib import Path
from typing import Any

import click

from session_tui.errors import Refusal
from session_tui.storage import places

logger = logging.getLogger(__name__)


class _LogFile(logging.FileHandler):
    """Made only when there is something to write. A screen owns stderr, so faults must not go there."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
        except OSError:
            pass


def _log_unraisable(fault: "sys.UnraisableHookArgs") -> None:
    """For a fault while Python clears something away, such as what a dropped seat left half done."""
    logger.error(fault.err_msg or "Clearing up failed", exc_info=fault.exc_value)


class ReportingGroup(click.Group):
    """A refusal becomes a plain error, and any other fault goes to the fault log instead of the terminal."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # A Windows pipe would otherwise get the local code page.
                stream.reconfigure(encoding="utf-8", errors="replace")
        handler = _LogFile(places.log_file(), encoding="utf-8", errors="replace", delay=True)
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s %(message)s")
        logging.raiseExceptions = False
        logging.captureWarnings(True)
        sys.unraisablehook = _log_unraisable
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception:
            logger.exception("The program failed")
            raise click.ClickException(f"Something went wrong. The details are in {places.log_file()}") from None
