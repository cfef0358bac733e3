from textwrap import dedent

import pytest

from session_tui.errors import Refusal
from session_tui.rules.load import build, gather


@pytest.fixture
def write(tmp_path):
    def write(text, name="own.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text: build(gather(write(text)))


@pytest.fixture
def faults(load):
    def faults(text):
        with pytest.raises(Refusal) as refused:
            load(text)
        return str(refused.value).splitlines()

    return faults
