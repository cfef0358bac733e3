"""How things look: functions from views to lines of styled text. Nothing here knows of widgets."""
