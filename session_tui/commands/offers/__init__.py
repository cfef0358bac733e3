"""What can be done with anything on screen. Menus, buttons and the suggestions after a refusal are this one list."""
