"""Copying a struct or a dataclass with some fields changed, in a way that mypy can check."""

import dataclasses
from typing import TYPE_CHECKING

from msgspec import Struct, structs

# msgspec's own signature takes any keyword, but mypy checks each field of a call to the standard library's.
if TYPE_CHECKING:
    from dataclasses import replace
    from dataclasses import replace as replace_struct
else:
    replace_struct = structs.replace  # It takes half the time, which counts in what the clock does at every roll.

    def replace(original, /, **changes):
        return (structs.replace if isinstance(original, Struct) else dataclasses.replace)(original, **changes)


__all__ = ["replace", "replace_struct"]
