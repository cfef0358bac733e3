"""What waits on a person: asking for it, answering it and dropping it."""
