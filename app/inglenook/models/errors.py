"""What can go wrong with getting or reading a model."""

from inglenook.errors import InglenookError


class ModelMissing(InglenookError):
    """The model, or one part of a split model, is not on this computer."""


class ModelDamaged(InglenookError):
    """The file is cut off or corrupt."""


class NotAChatModel(InglenookError):
    """The file is intact, but it is no GGUF file, or a GGUF file of another kind."""


class DownloadFailed(InglenookError):
    """A download did not finish. What had arrived is kept unless it was corrupt."""


class WrongFile(DownloadFailed):
    """What came is not the file that the catalog pins, and it was discarded."""


class SourceRefused(DownloadFailed):
    """The server will not hand out this file, so trying again is pointless."""
