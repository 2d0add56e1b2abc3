"""What `device` raises on purpose."""


class DeviceError(Exception):
    """The root of them all. Its message names the cause and the cure."""


class NotSaved(DeviceError):
    """The disk refused a step, so the step was not taken."""


class Damaged(DeviceError):
    """Stored data is not what was written."""


class Unplayable(DeviceError):
    """A sound save that this Vigil cannot play: its game is missing, or it is too new."""
