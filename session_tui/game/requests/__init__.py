"""What waits for a person: a roll, a defence, a die or the GM’s consent."""
