"""The host's own key, and guests' public keys."""

import asyncssh

from session_tui.errors import Refusal
from session_tui.files import refusing, shown, write_atomically
from session_tui.storage.places import secrets_folder


def host_key() -> asyncssh.SSHKey:
    """One for all campaigns, so that a player's client trusts the host once. It is made when first needed."""
    path = secrets_folder() / "host_key"
    with refusing("The host key cannot be used.", path.parent):
        if not path.exists():
            write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), private=True)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        stored = path.read_bytes()
    try:
        return asyncssh.import_private_key(stored)
    except ValueError:
        raise Refusal(
            f"The host key {shown(path)} is damaged. Delete it to get a new one, and tell the players that it changed."
        ) from None


def public_key(text: str) -> bytes:
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"):
        raise Refusal("That is a private key, which its owner should keep. Give the public one, from the .pub file.")
    lines = [" ".join(line.split()) for line in text.lstrip("\ufeff").splitlines() if line.strip()]
    if sum(" AAAA" in line for line in lines) > 1:
        raise Refusal("That holds several keys. Give one.")
    try:
        key = asyncssh.import_public_key("\n".join(lines).encode() + b"\n")
    except ValueError:
        raise Refusal("That is not a whole public key. It looks like: ssh-ed25519 AAAAC3Nza… name") from None
    if key.get_algorithm() == "ssh-dss":
        raise Refusal("DSA keys are too weak. Make another with: ssh-keygen -t ed25519")
    return key.public_data
