"""The kinds of parameter that several commands share, and that look at the campaign."""
