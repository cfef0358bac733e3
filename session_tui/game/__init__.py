"""The state of a game and the procedures that change it. No I/O. `pyproject.toml` lists its layers."""
