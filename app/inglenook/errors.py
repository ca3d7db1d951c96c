"""The errors a user may be shown."""


class InglenookError(Exception):
    """An expected failure. Its text is whole sentences that name the cause and the remedy, and holds no chat text."""


class NotFound(InglenookError):
    """The chat, message or memory that was named does not exist."""


class Cancelled(InglenookError):
    """The user stopped long work."""

    def __init__(self, message: str = "Cancelled. Start it again whenever you like.") -> None:
        super().__init__(message)
