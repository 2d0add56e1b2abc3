"""The address at which phones can reach this machine."""

import fcntl
import socket
import struct
import sys
from contextlib import suppress

SIOCGIFADDR = 0x8915


def lan_address() -> str | None:
    """Asked of the interfaces, since a hotspot has no route to anywhere."""
    if sys.platform != "linux":
        with suppress(OSError):
            return socket.gethostbyname(socket.gethostname())
        return None
    names = [
        name
        for _, name in socket.if_nameindex()
        if not name.startswith(("lo", "docker", "br-", "veth"))
    ]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for name in sorted(names, key=lambda name: not name.startswith("w")):  # phones are on Wi-Fi
            with suppress(OSError):
                reply = fcntl.ioctl(probe, SIOCGIFADDR, struct.pack("256s", name.encode()))
                return socket.inet_ntoa(reply[20:24])
    return None
