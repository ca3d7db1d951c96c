"""The window: the sidebar beside the open chat, and the ways to every other screen."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QSplitter

from inglenook.assistant import Assistant, Changed, Erased, Event, Settings
from inglenook.ui.appearance import Appearance
from inglenook.ui.chat.page import ChatPage
from inglenook.ui.chat_actions import ChatActions
from inglenook.ui.composer.editor import local_files, picture_in
from inglenook.ui.kit import tasks
from inglenook.ui.kit.events import EventBridge
from inglenook.ui.kit.theme import theme
from inglenook.ui.menus import MenuTargets, add_menus
from inglenook.ui.projects.actions import ProjectActions
from inglenook.ui.safety.window_closer import WindowCloser, window_title
from inglenook.ui.sidebar.rows import Row
from inglenook.ui.sidebar.sidebar import Sidebar

_EXPORT_NAME = re.compile(r"(?i).*\.zip|(conversations|manifest-).*\.json|my ?activity.*\.(json|html)")


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, assistant: Assistant) -> None:
        super().__init__()
        self.erased = False
        self._assistant = assistant
        self._open = True
        self.sidebar = Sidebar(assistant)
        self.page = ChatPage(assistant, self)
        self.chat_actions = ChatActions(assistant, self)
        self.project_actions = ProjectActions(assistant, self)
        splitter = self._lay_out()
        self.appearance = Appearance(assistant, self, splitter)
        self.closer = WindowCloser(assistant, self, self.page)
        add_menus(self._menu_targets())
        self._connect()
        EventBridge(assistant, self).received.connect(self._hear)
        settings = assistant.settings()
        self._apply_settings(settings)
        self.appearance.restore_size(settings)
        self.appearance.describe_display()
        self._show_sidebar(not settings.appearance.get("sidebar_hidden"))
        self.page.conversation.open(None)
        self.page.header.models.refresh()
        self.page.offers.refresh()
        self.page.better_model.refresh()
        self.sidebar.refresh()
        self.sidebar.count_proposals()

    def show_settings(self, page: str) -> None:
        from inglenook.ui.settings import SettingsDialog

        dialog = SettingsDialog(self._assistant, self)
        dialog.chat_id = self.page.conversation.chat_id
        dialog.set_project(self.page.conversation.project_id)
        dialog.show_page(page)
        dialog.restore_requested.connect(self.closer.leave)
        dialog.message_requested.connect(self.page.open_message)
        self._present(dialog)

    def show_import(self, paths: Sequence[Path] = ()) -> None:
        from inglenook.ui.transfer import ImportDialog

        ImportDialog(self._assistant, self, paths).open()

    def export_everything(self) -> None:
        from inglenook.ui.transfer import export_everything

        export_everything(self._assistant, self)

    def begin_search(self) -> None:
        self._show_sidebar(True)
        self.sidebar.search.setFocus()
        self.sidebar.search.selectAll()

    def toggle_sidebar(self) -> None:
        self._show_sidebar(self.sidebar.isHidden())
        self.appearance.save(sidebar_hidden=self.sidebar.isHidden())

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def step_chat(self, step: int) -> None:
        listed = list(dict.fromkeys(row.chat_id for row in self.sidebar.chats.rows if row.chat_id))
        open_id = self.page.conversation.chat_id
        at = (listed.index(open_id) if open_id in listed else -1) + step
        if 0 <= at < len(listed):
            self.page.open_message(listed[at])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()) or event.mimeData().hasText() or event.mimeData().hasImage():
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        paths = local_files(event.mimeData())
        if exports := list(filter(_is_export, paths)):
            self.show_import(exports)
        elif paths:
            self.page.files.add(paths)
        elif picture := picture_in(event.mimeData()):
            self.page.files.add_picture(picture)
        else:
            self.page.composer.editor.insertPlainText(event.mimeData().text())
        _accept_as_copy(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._open:
            return
        self._open = False
        self.sidebar.stop_refreshing()
        self.page.drafts.close()
        if not self.erased:
            self.page.drafts.save()
            self.appearance.save_size()
        for dialog in self.findChildren(QDialog):
            dialog.hide()
        self.closed.emit()

    def _lay_out(self) -> QSplitter:
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.sidebar)
        splitter.addWidget(self.page)
        splitter.setStretchFactor(1, 1)
        self._fit_sidebar()
        theme().changed.connect(self._fit_sidebar)
        self.sidebar.setMaximumWidth(460)
        self.setCentralWidget(splitter)
        self.setWindowTitle(window_title(self._assistant))
        self.setMinimumSize(720, 480)
        self.setAcceptDrops(True)
        return splitter

    def _menu_targets(self) -> MenuTargets:
        return MenuTargets(
            window=self,
            page=self.page,
            chat_actions=self.chat_actions,
            appearance=self.appearance,
            closer=self.closer,
            show_settings=self.show_settings,
            show_import=self.show_import,
            export_everything=self.export_everything,
            begin_search=self.begin_search,
            step_chat=self.step_chat,
            toggle_sidebar=self.toggle_sidebar,
            toggle_full_screen=self.toggle_full_screen,
        )

    def _fit_sidebar(self) -> None:
        self.sidebar.setMinimumWidth(max(220, theme().px(150)))

    def _connect(self) -> None:
        sidebar, page, conversation = self.sidebar, self.page, self.page.conversation
        sidebar.new_chat_requested.connect(lambda: conversation.open(None))
        sidebar.hide_requested.connect(self.toggle_sidebar)
        sidebar.import_requested.connect(self.show_import)
        sidebar.page_requested.connect(self.show_settings)
        sidebar.left.connect(page.composer.setFocus)
        sidebar.chats.chosen.connect(self._open_row)
        sidebar.chats.menu_requested.connect(lambda row, at: self._actions_for(row).show_menu(_id_of(row), at))
        sidebar.chats.rename_requested.connect(lambda row: self._actions_for(row).rename(_id_of(row)))
        sidebar.chats.delete_requested.connect(lambda row: self._actions_for(row).delete(_id_of(row)))
        sidebar.chats.dragging.dropped.connect(self.chat_actions.move)
        sidebar.chats.dragging.dropped.connect(lambda _, project_id: sidebar.unfold(project_id))
        sidebar.new_project_requested.connect(self.project_actions.create)
        self.project_actions.entered.connect(self._enter_project)
        page.page_requested.connect(self.show_settings)
        for offer in (page.offers, page.better_model):
            offer.settled.connect(lambda name: self.appearance.save(**{name: True}))
        page.header.sidebar_requested.connect(self.toggle_sidebar)
        page.header.menu_requested.connect(self.chat_actions.show_menu)
        page.transcript.requests.explain.connect(self._explain)
        self.chat_actions.deleting.connect(conversation.stop_in)
        for moved in (conversation.switched, conversation.renamed):
            moved.connect(lambda: sidebar.chats.mark_open(conversation.chat_id))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Erased):
            self.erased = True
            self.closer.leave(event)
        if not self._open:
            return
        if isinstance(event, Changed) and "settings" in event.topics:
            tasks.run(self, self._assistant.settings, self._apply_settings)
        self.sidebar.hear(event)
        self.page.hear(event)

    def _apply_settings(self, settings: Settings) -> None:
        self.appearance.follow(settings)
        self.closer.follow(settings)
        self.page.apply_settings(settings)

    def _show_sidebar(self, shown: bool) -> None:
        self.sidebar.setHidden(not shown)
        self.page.header.set_sidebar_shown(shown)

    def _open_row(self, row: Row) -> None:
        if row.chat_id is not None:
            self.page.open_message(row.chat_id, row.message_id)
        elif row.project_id is not None:
            conversation = self.page.conversation
            if conversation.is_new and conversation.project_id == row.project_id:
                self.sidebar.unfold(row.project_id, not self.sidebar.is_unfolded(row.project_id))
            else:
                self._enter_project(row.project_id)

    def _enter_project(self, project_id: int) -> None:
        self.sidebar.unfold(project_id)
        self.page.conversation.open(None, project_id=project_id)

    def _actions_for(self, row: Row) -> ChatActions | ProjectActions:
        return self.project_actions if row.chat_id is None else self.chat_actions

    def _explain(self, message_id: int) -> None:
        from inglenook.ui.settings.reply_context import ReplyContextDialog

        dialog = ReplyContextDialog(self._assistant, message_id, self)
        dialog.message_requested.connect(self.page.open_message)
        self._present(dialog)

    def _present(self, dialog: QDialog) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self.page.restore_banners)
        dialog.open()


def _id_of(row: Row) -> int:
    return row.chat_id or row.project_id or 0


def _is_export(path: Path) -> bool:
    """Any other file is attached to the message."""
    return path.is_dir() or bool(_EXPORT_NAME.fullmatch(path.name))


def _accept_as_copy(event: QDropEvent) -> None:
    """Accepting a proposed move would have the file manager delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
