"""The odds of a whole fight, found by playing it out many times."""
