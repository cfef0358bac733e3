"""The odds of a whole fight and the forecast, found by playing them out many times."""
