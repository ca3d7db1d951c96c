"""Projects: chats that share instructions, files and a memory of their own."""

import uuid
from dataclasses import dataclass

from inglenook.assistant.chat import attachments
from inglenook.assistant.chat.attachments import File
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.input_cleaning import one_line, storable
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.undo import UndoOffers
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.server_routing import ServerRouting
from inglenook.errors import InglenookError, NotFound
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.plurals import counted
from inglenook.vault.import_projects import holder_uid
from inglenook.vault.projects import LONGEST_NAME
from inglenook.vault.records import Attachment, Chat, Fact, Project
from inglenook.vault.scope import Scope

LONGEST_INSTRUCTIONS = 8000


@dataclass(frozen=True)
class Holdings:
    """What deleting a project deletes. Say so first."""

    project: Project
    chats: int
    facts: list[Fact]
    files: list[Attachment]

    @property
    def summary(self) -> str:
        facts = counted(len(self.facts), "memory", "memories")
        return f"{counted(self.chats, 'chat')}, {facts} and {counted(len(self.files), 'file')}"


class Projects:
    def __init__(
        self,
        vaults: Vaults,
        activity: Activity,
        events: Events,
        forgetter: Forgetter,
        scrubber: Scrubber,
        undo: UndoOffers,
        server_routing: ServerRouting,
    ) -> None:
        self._vaults, self._activity, self._events = vaults, activity, events
        self._forgetter, self._scrubber, self._undo = forgetter, scrubber, undo
        self._server_routing = server_routing
        self._vault, self._store = vaults.saved, vaults.saved.projects

    def listed(self) -> list[Project]:
        """By name, archived ones too."""
        return self._store.listed()

    def names(self) -> dict[int | None, str]:
        """By id."""
        return {project.id: project.name for project in self.listed()}

    def get(self, project_id: int) -> Project:
        return self._store.get(project_id)

    def named(self, name: str) -> Project:
        """Capitals do not matter. Raises `NotFound` if there is none."""
        for project in self.listed():
            if project.name.casefold() == one_line(name).casefold():
                return project
        raise NotFound(f"There is no project named “{one_line(name)}”. Check the list of projects, or add it.")

    def add(self, name: str, sealed: bool = False, instructions: str = "", on_device: bool = False) -> Project:
        """A `sealed` project sees nothing from outside. Nothing of one that is `on_device` goes to a server."""
        with self._vault.db.transaction():
            project = self._store.create(
                self._name(name), sealed=sealed, instructions=_instructions(instructions), on_device=on_device
            )
        self._events.changed("chats")
        return project

    def change(
        self,
        project_id: int,
        *,
        name: str | None = None,
        instructions: str | None = None,
        sealed: bool | None = None,
        archived: bool | None = None,
        on_device: bool | None = None,
    ) -> Project:
        """What is not given stays as it is."""
        with self._vault.db.transaction():
            project = self.get(project_id)
            if name is not None and name != project.name:
                self._store.update(project_id, name=self._name(name, project_id), named_by="user")
            if instructions is not None and instructions != project.instructions:
                self._store.update(project_id, instructions=_instructions(instructions))
                self._vault.counters.raise_revision()
            if archived is not None:
                self._store.update(project_id, archived=archived)
            if model_changes := on_device not in (None, project.on_device):
                self._store.update(project_id, on_device=on_device)
            if walls_change := sealed not in (None, project.sealed):
                self._store.update(project_id, sealed=sealed)
                self._vault.counters.raise_generation()
        self._scrubber.after_deletion() if walls_change else self._events.changed("chats", "facts")
        if model_changes:
            self._events.changed("models")
        return self.get(project_id)

    def chats(self, project_id: int | None, archived: bool | None = None, limit: int = -1) -> list[Chat]:
        """A project's chats, or with None, those that are in no project."""
        return self._vault.chats.listed(archived, limit, scope=Scope.only(project_id))

    def move_chat(self, chat_id: int, project_id: int | None) -> Notice:
        """Into a project, or with None, out of any. What was learned from that chat alone goes with it."""
        chat = self._vaults.home_of(chat_id).chats.get(chat_id)
        if chat.mode != "saved":
            raise InglenookError("Only a saved chat can be moved. Start a new chat in the project instead.")
        with self._vault.db.transaction():
            where = "out of its project" if project_id is None else f"to “{self.get(project_id).name}”"
            if chat.project_id == project_id:
                return Notice("moved", "The chat is there already", chat_id=chat_id)
            facts = tuple(self._vault.facts.several(self._store.move_chat(chat_id, project_id)))
            # The model's cache of the chat was computed beside what it could see before.
            self._vault.counters.raise_generation()
        self._scrubber.after_deletion()
        also = f", with its summary and {counted(len(facts), 'memory', 'memories')} learned from it" if facts else ""
        if self._server_routing.choice_for(project_id) and not self._server_routing.choice_for(chat.project_id):
            also += ". It can now be sent to your server"
        return self._events.notify(Notice("moved", f"Chat moved {where}{also}", facts, chat_id=chat_id))

    def files(self, project_id: int) -> list[Attachment]:
        return self._store.files(self.get(project_id).id)

    def add_file(self, project_id: int, file: File) -> None:
        """Every chat in the project can draw on it."""
        uid = f"file-{uuid.uuid4().hex}"
        with self._vault.db.transaction():
            holder = self._store.add_holder(project_id, holder_uid(self.get(project_id), uid))
            attachments.store(self._vault, holder, None, file, whole=False, uid=uid)
        self._events.changed("chats", "learning")
        self._events.wake()

    def remove_file(self, project_id: int, file_id: int) -> None:
        if not (holders := [each.chat_id for each in self.files(project_id) if each.id == file_id]):
            raise NotFound(f"The project has no file {file_id}. Pick one from the list of its files.")
        self._scrubber.purge_chats(holders)
        self._vault.counters.raise_generation()
        self._scrubber.after_deletion()

    def holdings(self, project_id: int) -> Holdings:
        project, facts = (
            self.get(project_id),
            self._vault.facts.listed("active", "proposed", scope=Scope.only(project_id)),
        )
        return Holdings(project, len(self._store.chat_ids(project_id)), facts, self._store.files(project_id))

    def delete(self, project_id: int, keep_chats: bool = False) -> Notice:
        """For good, with its instructions and files. Chats that are kept become general, and so do its facts."""
        vault = self._vault
        # An Undo that is still offered would bring a chat or a fact back with no project around it.
        self._undo.lapse_all()
        with vault.db.transaction():
            project, chat_ids = self.get(project_id), [] if keep_chats else self._store.chat_ids(project_id)
            for chat_id in chat_ids:
                self._forgetter.hide_chat(chat_id)
            if not keep_chats:
                self._forgetter.take_back(vault.facts.listed(scope=Scope.only(project_id)))
            self._store.note_deleted(project)
            self._store.dissolve([project_id])
            vault.counters.raise_generation()
        if self._activity.chat_id in chat_ids:
            self._activity.chat_id = None
        if self._activity.project_id == project_id:
            self._activity.project_id = None
        self._scrubber.purge_chats(chat_ids)
        self._scrubber.after_deletion()
        also = ", and its chats kept" if keep_chats else ""
        if keep_chats and project.on_device and self._server_routing.choice_for(None):
            also += ". They can now be sent to your server"
        return self._events.notify(Notice("deleted", f"Project deleted{also}"))

    def _name(self, name: str, project_id: int | None = None) -> str:
        if not 0 < len(name := one_line(name)) <= LONGEST_NAME:
            raise InglenookError(f"A project’s name needs between 1 and {LONGEST_NAME} characters. Type another.")
        if self._store.free_name(name, project_id) != name:
            raise InglenookError(f"There is already a project named “{name}”. Choose another name.")
        return name


def _instructions(text: str) -> str:
    if len(text := storable(text)) > LONGEST_INSTRUCTIONS:
        raise InglenookError(
            f"A project’s instructions may have {LONGEST_INSTRUCTIONS:,} characters. Put the rest in a file."
        )
    return text
