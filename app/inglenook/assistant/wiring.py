"""Builds the parts of an assistant, and gives each what it needs.

They last as long as the vault is open. Locking, restoring and changing profile close the assistant and make a new one.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from inglenook.assistant.background.learning import Learning
from inglenook.assistant.background.prefetching import Prefetcher
from inglenook.assistant.background.recaps import RecapWriter
from inglenook.assistant.background.scheduler import BackgroundScheduler
from inglenook.assistant.background.snapshot_refresher import SnapshotRefresher
from inglenook.assistant.background.steps import BackgroundSteps
from inglenook.assistant.background.upcoming_prompts import Upcoming
from inglenook.assistant.background.upkeep import Upkeep
from inglenook.assistant.background.warming import Warmer
from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.chat.chats import Chats
from inglenook.assistant.chat.context import ContextViewer
from inglenook.assistant.chat.memory_requests import MemoryRequests
from inglenook.assistant.chat.projects import Projects
from inglenook.assistant.chat.replying import ReplyWriter
from inglenook.assistant.chat.sending import Sender
from inglenook.assistant.chat.tool_use import ToolUse
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.undo import UndoOffers
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.memory.controls import Memory
from inglenook.assistant.memory.facts import Facts
from inglenook.assistant.memory.updates import MemoryUpdates
from inglenook.assistant.models.local_models import Models
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.models.server_routing import ServerRouting
from inglenook.assistant.models.servers import Servers
from inglenook.assistant.models.snapshots import Snapshots
from inglenook.assistant.vault.backups import Backups
from inglenook.assistant.vault.security import Security
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.relevant_facts.subjects import Tagger
from inglenook.vault.backups.forgotten_log import ForgottenLog
from inglenook.vault.shared_lock import SharedLock
from inglenook.vault.vault import Vault

if TYPE_CHECKING:
    from inglenook.assistant.transfer.import_export import Transfer


class Parts:
    """Only `Assistant` holds this. A part is never given it, so its constructor says all that it can reach."""

    def __init__(self, folder: Path, key: bytes, shared_lock: SharedLock, vault: Vault, runtime: Runtime) -> None:
        self.folder, self.vault, self.runtime = folder, vault, runtime

        # What most of the others share.
        self.vaults = vaults = Vaults(vault, runtime.embedder, runtime.ranker)
        self.activity = activity = Activity()
        self.events = events = Events()
        self.undo = undo = UndoOffers()
        self.forgotten_log = ForgottenLog(folder, key)
        self.forgetter = forgetter = Forgetter(vault, vaults.unsaved)
        self.scrubber = scrubber = Scrubber(vaults, events, self.forgotten_log)

        # The vault.
        self.security = Security(folder, key, vault, events)
        self.backups = Backups(folder, key, shared_lock, vault, events, self.forgotten_log)

        # Models.
        snapshots = Snapshots(folder, key)
        snapshots.destroy(except_generation=vault.counters.generation)
        self.server_routing = routing = ServerRouting(vault, runtime, events.tell)
        self.router = router = ModelRouter(vault, runtime, routing)
        self.servers = Servers(vault, events, runtime, router, routing)
        self.models = Models(vault, events, runtime, router, self.servers)

        # Memory.
        self.nearest = nearest = NearestFacts(runtime.embedder)
        updates = MemoryUpdates(vaults, events, forgetter, scrubber, undo)
        self.facts = Facts(vault, events, forgetter, scrubber, updates)
        self.memory = Memory(vaults, activity, events, forgetter, scrubber, undo, router, self.backups)

        # Chat.
        tagger = Tagger(runtime.embedder)
        self.assemblers = assemblers = Assemblers(vaults, activity, scrubber, router, tagger)
        self.tools = tools = ToolUse(vaults, runtime, router, assemblers)
        requests = MemoryRequests(vaults, activity, forgetter, updates, router, nearest)
        new_writer = partial(ReplyWriter, vaults, events, runtime, router, assemblers)
        self.sender = Sender(vaults, activity, events, router, routing, assemblers, requests, tools, new_writer)
        self.context_viewer = ContextViewer(vaults, router, assemblers, tools)
        self.chats = Chats(vaults, activity, events, forgetter, scrubber, undo)
        self.projects = Projects(vaults, activity, events, forgetter, scrubber, undo, routing)

        # Background work.
        self.upcoming = upcoming = Upcoming(vaults, activity, runtime, router, assemblers)
        runtime.serve(snapshots, upcoming.worth_keeping, lambda text: events.tell(Notice("warning", text)))
        self.refresher = refresher = SnapshotRefresher(vault, runtime, router, assemblers, snapshots)
        self.warmer = warmer = Warmer(vault, activity, events, runtime, router, upcoming)
        self.prefetcher = prefetcher = Prefetcher(
            vault, activity, events, router, assemblers, upcoming, refresher, warmer
        )
        recaps = RecapWriter(vaults, activity, router, routing, assemblers, warmer)
        self.steps = steps = BackgroundSteps(folder, vaults, events, scrubber, runtime, router, nearest, updates)
        self.scheduler = scheduler = BackgroundScheduler(vaults, activity, events, steps, prefetcher, recaps)
        self.learning = Learning(vaults, events, steps, scheduler, refresher, recaps)
        self.upkeep = Upkeep(vault, events, scrubber, self.backups)

        # `runtime.clear_caches` builds prompts again, so any cache of text that a prompt draws on goes before it.
        scrubber.add_caches(
            assemblers.drop_caches, vaults.drop_caches, nearest.clear, runtime.clear_caches, assemblers.drop_tags
        )

    def transfer(self) -> "Transfer":
        """It is imported on first use, so that other commands start fast."""
        from inglenook.assistant.transfer.import_export import Transfer

        return Transfer(
            self.folder,
            self.vaults,
            self.events,
            self.forgetter,
            self.scrubber,
            self.undo,
            self.facts,
            self.router,
            self.nearest,
        )
