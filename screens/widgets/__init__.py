"""The widgets that the screens and tabs share."""
