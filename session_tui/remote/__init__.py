"""Players on other machines: invites, seats and the relay, with the SSH server in ssh/ and the phone page in web/."""
