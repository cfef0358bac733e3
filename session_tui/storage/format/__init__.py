"""The files of a campaign, and how each kind is written and read."""
