"""Building blocks that the panes share."""
