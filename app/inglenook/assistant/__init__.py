"""Inglenook without a window. `Profile().unlock()` gives an `Assistant`; see docs/reference/python.md."""

from inglenook.assistant.assistant import Assistant
from inglenook.assistant.background.learning import Queue
from inglenook.assistant.chat.attachments import File
from inglenook.assistant.chat.chats import Entry
from inglenook.assistant.chat.context import Context, Given
from inglenook.assistant.chat.projects import Holdings
from inglenook.assistant.chat.replying import Options, Reply
from inglenook.assistant.chat.sending import ReplyFailed
from inglenook.assistant.chat.sources import Source
from inglenook.assistant.common.events import Changed, Erased, Event, ModelState, Notice
from inglenook.assistant.common.forgetting import Forgetting
from inglenook.assistant.common.undo import UNDO_SECONDS
from inglenook.assistant.diagnosis import diagnose
from inglenook.assistant.memory.facts import Evidence, Why
from inglenook.assistant.models.local_models import ActiveModel, get_model, model_offers
from inglenook.assistant.models.preloading import expect_reply
from inglenook.assistant.models.server_routing import ConsentNeeded
from inglenook.assistant.models.servers import Server
from inglenook.assistant.profile import NeedsSecret, Profile, passphrase_from_environment
from inglenook.assistant.transfer.shortlist import Shortlist
from inglenook.assistant.vault.backups import BACKUP_CAVEAT, BackupState
from inglenook.assistant.vault.profile_folders import choose_profile, new_profile_folder, profile_names
from inglenook.assistant.vault.restoring import NeedsBackupSecret, Restoration, Restorer
from inglenook.documents import FILE_PATTERNS
from inglenook.documents.records import DocumentError
from inglenook.engine.interface import EngineError, Piece
from inglenook.engine.server.faults import ServerFailed
from inglenook.engine.server.listing import ServedModel
from inglenook.errors import Cancelled, InglenookError, NotFound
from inglenook.memory.forgetting.mentions import Mention
from inglenook.memory.prompt.assembler import Layer, MessageTooLong
from inglenook.memory.prompt.layers.session import Display, SessionField
from inglenook.memory.prompt.layers.summaries import Summary
from inglenook.memory.prompt.stable import SWITCHABLE_LAYERS
from inglenook.memory.recall import IndexingFailed, SearchHit
from inglenook.models.errors import DownloadFailed, ModelDamaged, ModelMissing, NotAChatModel
from inglenook.models.library import ModelOffer
from inglenook.models.memory_fit import TooLittleMemory
from inglenook.models.other_apps import FoundModel
from inglenook.transfer.limits import TransferError
from inglenook.transfer.records import ExportReport, ImportPreview, ImportReport, Instructions, UndoReport
from inglenook.vault.backups.archive import SUFFIX as BACKUP_SUFFIX
from inglenook.vault.backups.archive import BadBackup
from inglenook.vault.backups.automatic import SavedCopy
from inglenook.vault.database import VaultDamaged, VaultError
from inglenook.vault.imports import PastImport
from inglenook.vault.keys import KeychainUnavailable, KeyFileDamaged, Way, WrongSecret, keychain_available
from inglenook.vault.keys.errors import KeyFileTooNew
from inglenook.vault.records import CATEGORIES, Attachment, Chat, Doubt, Fact, Message, Project, Thread
from inglenook.vault.settings import Settings
from inglenook.vault.shared_lock import InUse
from inglenook.work import Progress, Work

__all__ = [
    "BACKUP_CAVEAT",
    "BACKUP_SUFFIX",
    "CATEGORIES",
    "FILE_PATTERNS",
    "SWITCHABLE_LAYERS",
    "UNDO_SECONDS",
    "ActiveModel",
    "Assistant",
    "Attachment",
    "BackupState",
    "BadBackup",
    "Cancelled",
    "Changed",
    "Chat",
    "ConsentNeeded",
    "Context",
    "Display",
    "DocumentError",
    "Doubt",
    "DownloadFailed",
    "EngineError",
    "Entry",
    "Erased",
    "Event",
    "Evidence",
    "ExportReport",
    "Fact",
    "File",
    "Forgetting",
    "FoundModel",
    "Given",
    "Holdings",
    "ImportPreview",
    "ImportReport",
    "InUse",
    "IndexingFailed",
    "InglenookError",
    "Instructions",
    "KeyFileDamaged",
    "KeyFileTooNew",
    "KeychainUnavailable",
    "Layer",
    "Mention",
    "Message",
    "MessageTooLong",
    "ModelDamaged",
    "ModelMissing",
    "ModelOffer",
    "ModelState",
    "NeedsBackupSecret",
    "NeedsSecret",
    "NotAChatModel",
    "NotFound",
    "Notice",
    "Options",
    "PastImport",
    "Piece",
    "Profile",
    "Progress",
    "Project",
    "Queue",
    "Reply",
    "ReplyFailed",
    "Restoration",
    "Restorer",
    "SavedCopy",
    "SearchHit",
    "ServedModel",
    "Server",
    "ServerFailed",
    "SessionField",
    "Settings",
    "Shortlist",
    "Source",
    "Summary",
    "Thread",
    "TooLittleMemory",
    "TransferError",
    "UndoReport",
    "VaultDamaged",
    "VaultError",
    "Way",
    "Why",
    "Work",
    "WrongSecret",
    "choose_profile",
    "diagnose",
    "expect_reply",
    "get_model",
    "keychain_available",
    "model_offers",
    "new_profile_folder",
    "passphrase_from_environment",
    "profile_names",
]
