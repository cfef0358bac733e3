"""Every key, the ones that a seat has, and keeping a burst of them in order."""
