"""Long tasks, and the clock that they run on."""
