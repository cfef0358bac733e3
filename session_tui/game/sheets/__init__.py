"""Reading a character's sheet by the rules: skills, conditions, modifiers and formulas. It changes nothing."""
