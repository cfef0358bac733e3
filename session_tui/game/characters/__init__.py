"""Player characters and NPCs: their sheets, health and effects."""
