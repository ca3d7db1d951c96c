"""What can be done to a project from the sidebar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from inglenook.assistant import Assistant, Holdings, Project
from inglenook.ui.chat_actions import facts_named
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import ask_text, confirm
from inglenook.ui.kit.icons import icon
from inglenook.ui.kit.text import isolated, tr


class ProjectActions(QObject):
    entered = Signal(int)
    """The user wants a new chat in this project."""

    def __init__(self, assistant: Assistant, window: QWidget) -> None:
        super().__init__(window)
        self._projects, self._window = assistant.projects, window

    def create(self) -> None:
        self._open_editor(None)

    def show_menu(self, project_id: int, position: QPoint) -> None:
        self._with_project(project_id, lambda project: self._menu(project).popup(position))

    def rename(self, project_id: int) -> None:
        def save(name: str) -> None:
            tasks.run(self._window, partial(self._projects.change, project_id, name=name))

        def ask(project: Project) -> None:
            ask_text(self._window, tr("Rename this project"), "", tr("Rename"), save, project.name)

        self._with_project(project_id, ask)

    def delete(self, project_id: int) -> None:
        def ask(held: Holdings) -> None:
            text = tr("“{name}” holds {things}. They and its instructions will be deleted for good.").format(
                name=isolated(held.project.name), things=held.summary
            )
            text += facts_named(tr("Its memories are:"), held.facts)
            if held.project.on_device:
                text += "\n\n" + tr("What you keep is no longer held to this computer, and can be sent to a server.")
            keep = QCheckBox(tr("Keep its chats and memories, as general ones"))

            def delete() -> None:
                keep_chats = keep.isChecked()
                tasks.run_long(self._window, lambda _: self._projects.delete(project_id, keep_chats))

            confirm(self._window, tr("Delete this project?"), text, tr("Delete"), delete, danger=True, extra=keep)

        tasks.run(self._window, partial(self._projects.holdings, project_id), ask)

    def _open_editor(self, project: Project | None) -> None:
        from inglenook.ui.projects.editor import ProjectEditor

        ProjectEditor(self._window, self._projects, project).created.connect(self.entered)

    def _menu(self, project: Project) -> QMenu:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(icon("new-chat"), tr("New chat in this project"), partial(self.entered.emit, project.id))
        menu.addAction(icon("file"), tr("Instructions and files…"), partial(self._open_editor, project))
        menu.addAction(icon("edit"), tr("Rename…"), partial(self.rename, project.id))
        archive = partial(self._projects.change, project.id, archived=not project.archived)
        verb = tr("Unarchive") if project.archived else tr("Archive")
        menu.addAction(icon("archive"), verb, lambda: tasks.run(self._window, archive))
        menu.addSeparator()
        menu.addAction(icon("trash", "danger"), tr("Delete…"), partial(self.delete, project.id))
        return menu

    def _with_project(self, project_id: int, use: Callable[[Project], object]) -> None:
        tasks.run(self._window, partial(self._projects.get, project_id), use)
