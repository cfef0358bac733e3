"""Tasks, recipes, travel and the clock."""
