"""From the campaign to files."""
