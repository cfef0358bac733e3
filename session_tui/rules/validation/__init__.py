"""Finding every fault in a GM’s own ruleset."""
