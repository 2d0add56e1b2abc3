"""The Wi-Fi network that the Pi makes when it finds none that it knows.

The installer runs this module as root. It makes a name and a password once, keeps them where
Vigil can read them, and writes NetworkManager's profile from them.
"""

import os
import secrets
import sys
import uuid
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from device.errors import DeviceError
from device.files import write_whole
from device.table.machine import Hotspot

CREDENTIALS = Path("/etc/vigil/hotspot.toml")
PROFILE = Path("/etc/NetworkManager/system-connections/vigil-hotspot.nmconnection")
ADDRESS = "10.42.44.1"  # having it is how Vigil knows that the hotspot is up
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
# Nothing that NetworkManager's file would need escaped, or would trim.
_PLAIN = r"\A[A-Za-z0-9]([A-Za-z0-9 .!'_-]*[A-Za-z0-9.!])?\Z"

_CREDENTIALS_TEXT = """\
# Vigil's hotspot. After a change, run the installer again.
version = 1
name = "{name}"
password = "{password}"
"""
# Any other known network outranks priority -999. The Pi's chip may refuse phones unless
# protected management frames are off (pmf=1), and every phone has the 2.4 GHz band (bg).
_PROFILE_TEXT = """\
[connection]
id=vigil-hotspot
uuid={uuid}
type=wifi
autoconnect=true
autoconnect-priority=-999

[wifi]
mode=ap
band=bg
ssid={name}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={password}

[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


class _Credentials(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=_PLAIN, max_length=32)]
    password: Annotated[str, Meta(pattern=_PLAIN, min_length=8, max_length=63)]
    version: Literal[1] = 1


def installed() -> Hotspot | None:
    """Return the hotspot that the installer set up, if there is one that this user may know."""
    try:
        return _read()
    except (OSError, DeviceError):
        return None


def set_up() -> Hotspot:
    """Write NetworkManager's profile, first making a name and a password if there are none."""
    if not CREDENTIALS.exists():
        name = f"Vigil-{_random_letters().upper()}"
        password = "-".join(_random_letters() for _ in range(3))
        write_whole(CREDENTIALS, _CREDENTIALS_TEXT.format(name=name, password=password).encode())
    hotspot = _read()
    profile = _PROFILE_TEXT.format(
        uuid=uuid.uuid5(uuid.NAMESPACE_URL, PROFILE.name),
        name=hotspot.name,
        password=hotspot.password,
        address=ADDRESS,
    )
    write_whole(PROFILE, profile.encode())
    PROFILE.chmod(0o600)  # NetworkManager ignores a profile that others can read
    return hotspot


def _read() -> Hotspot:
    try:
        text = CREDENTIALS.read_text(encoding="utf-8-sig")
        credentials = msgspec.toml.decode(text, type=_Credentials)
    except msgspec.ValidationError as error:
        raise DeviceError(
            f"{CREDENTIALS} needs version = 1, a name of up to 32 characters and a password of 8"
            " to 63, both in quotes and made of English letters and digits, with spaces or"
            " . ! ' _ - between them; mend it, or delete it to have new ones made."
        ) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DeviceError(
            f"{CREDENTIALS} is not TOML in UTF-8 ({error}); mend it, or delete it to have a new"
            " name and password made."
        ) from error
    return Hotspot(credentials.name, credentials.password)


def _random_letters() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(4))


if __name__ == "__main__":
    os.umask(0o077)
    try:
        print(f"With no known Wi-Fi, this Pi makes its own: {set_up().name}.")
    except DeviceError as error:
        sys.exit(f"Error: {error}")
