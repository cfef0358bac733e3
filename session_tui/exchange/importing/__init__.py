"""From records to characters and creatures."""
