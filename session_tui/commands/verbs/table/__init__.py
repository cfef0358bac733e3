"""Help, looking things up, and letting players in."""
