"""A loopback Discord: runs the real bot process against a local REST API, gateway and CDN, and plays its users.

Every payload is held to Discord's documented limits, and to its OpenAPI file if WIRE_SPEC names that.
It does not model channel permissions, forums, archived threads or rate-limit buckets. POSIX only.
"""

from tests.wire.driver import Impossible, Wire
from tests.wire.limits import EPHEMERAL

__all__ = ["EPHEMERAL", "Impossible", "Wire"]
