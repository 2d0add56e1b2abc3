"""What the rules raise on purpose."""


class EngineError(Exception):
    """The root of them all. Its message is a sentence for the people at the table."""


class Refusal(EngineError):
    """The rules say no. The message is for the person who asked, and nothing has changed."""


class Stale(Refusal):
    """The answer came for a prompt that has since been answered or closed."""

    def __init__(self) -> None:
        super().__init__("That question is no longer open.")


class OtherVersion(EngineError):
    """A saved state comes from a version of its game that the installed one cannot read."""
