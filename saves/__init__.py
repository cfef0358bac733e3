"""The demo campaigns, as the commands that build them."""
