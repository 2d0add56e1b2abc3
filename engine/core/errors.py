class Refusal(Exception):
    """The rules say no. The message is for the person who asked, and nothing has changed."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("That question is no longer open.")
