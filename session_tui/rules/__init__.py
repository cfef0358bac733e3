"""YAML to a frozen, validated Ruleset."""
