"""Programs that some tests need, and that a machine may lack."""

import os
import shutil

import pytest


def needed(package, *names):
    """The path of the first that is installed. Without one the test is skipped, except under .ci/run."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return found
    stop = pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip
    return stop(f"{names[0]} is not installed, so this was not tested. Debian's package is {package}.")
