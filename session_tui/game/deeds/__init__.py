"""What happened, as the log saves it. `views/narrator` puts it into words, and decides who may read them."""
