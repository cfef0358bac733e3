"""All that can be worked out about a check without throwing dice: its plan, its odds, and what a die would mean."""
