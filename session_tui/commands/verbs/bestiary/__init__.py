"""The bestiary and prepared encounters. Players learn of neither."""
