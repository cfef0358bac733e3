"""The calendar, the clock, and all that falls due as it moves."""
