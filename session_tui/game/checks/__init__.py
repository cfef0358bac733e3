"""Making a check: whether it is allowed, its roll, and what follows from its result."""
