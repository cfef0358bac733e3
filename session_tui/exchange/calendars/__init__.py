"""Calendars from other programs. Each reader fills in a `ForeignCalendar`, which `assembling` makes one of ours."""
