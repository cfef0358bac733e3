"""The verbs of the help's Files section."""

from session_tui.commands.verbs import exporting, importing

import_, export = importing.import_, exporting.export
