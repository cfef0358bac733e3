"""All that is known of the files of earlier save formats."""
