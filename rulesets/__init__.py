"""The shipped rulesets."""
