class DeviceError(Exception):
    """Something outside the rules went wrong. The message names the cause and the cure."""


class NotSaved(DeviceError):
    """The disk refused a step, so the step was not taken."""
