"""The demo campaigns, as the commands that build them, and one real save of each format."""
