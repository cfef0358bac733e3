"""A last table in a file, which holds the hash of all that comes before it."""

from hashlib import sha256

_TABLE = b',"checksum":{"1":{"sha256":"%s"}}}'
_LENGTH = len(_TABLE % bytes(64))


def with_checksum(tables: bytes) -> bytes:
    """From a JSON object of other tables."""
    body = tables[:-1]
    return body + _TABLE % sha256(body).hexdigest().encode()


def without_checksum(data: bytes) -> bytes:
    return data[:-_LENGTH] + b"}"


def matches_checksum(data: bytes) -> bool:
    return with_checksum(without_checksum(data)) == data
