"""The types that a campaign saves, in a module for each subject. They are below all procedures."""
