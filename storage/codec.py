"""Values as blobs: JSON, compressed.

A new field with a default needs no new format. Any other change to a stored class, a changed default
included (defaults are not written), must raise FORMAT and teach `unpack` the older one.
"""

import zlib
from typing import TypeVar

import msgspec

from storage.errors import StorageError

FORMAT = 1
T = TypeVar("T")


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 1)


def unpack(blob: bytes, kind: type[T], stored_format: int) -> T:
    if stored_format > FORMAT:
        raise StorageError(f"This was stored by a newer groupfight, in format {stored_format}.")
    return msgspec.json.decode(zlib.decompress(blob), type=kind)
