class VisionError(Exception):
    """A picture could not be had or read. The message names the cause and the cure."""
