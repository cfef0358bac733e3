"""Making an attack or using a saved power, from its roll to its blows."""
