"""Forms and pickers that open over the table."""
