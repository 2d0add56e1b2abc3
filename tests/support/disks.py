"""Disks that refuse."""

import os
import resource
import signal
from contextlib import contextmanager

NOBODY = 65534


@contextmanager
def no_room(largest_file=1):
    """The kernel itself refuses to write any file past this size."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def read_only(folder):
    """Nothing in the folder may be changed or added."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222 | 0o555)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # root may write anywhere
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)
