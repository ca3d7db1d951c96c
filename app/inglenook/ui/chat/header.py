"""The strip above the transcript."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from inglenook.assistant import Assistant, Attachment
from inglenook.ui.chat.conversation import Conversation
from inglenook.ui.chat.model_picker import ModelPicker
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.text import shortened, tooltip, tr
from inglenook.ui.kit.widgets import STRETCH, Switch, column, icon_button, label, row
from inglenook.ui.transcript.attachments import AttachmentCard


class ChatHeader(QWidget):
    sidebar_requested = Signal()
    menu_requested = Signal(object, QPoint)

    def __init__(self, assistant: Assistant, conversation: Conversation) -> None:
        super().__init__()
        self._assistant, self._conversation = assistant, conversation
        self.models = ModelPicker(assistant)
        self.badge = label(role="badge")
        self.temporary = Switch(tr("Temporary chat"), on_change=conversation.set_temporary)
        self._temporary_box = QWidget()
        self._temporary_box.setLayout(row(label(tr("Temporary"), "muted", wrap=False), self.temporary, spacing=6))
        self._temporary_box.setToolTip(tooltip(tr("A temporary chat uses no memory and is never saved.")))
        self._sidebar_tools = QWidget()
        show_sidebar = icon_button("sidebar", tr("Show the sidebar"), self.sidebar_requested.emit)
        new_chat = icon_button("new-chat", tr("New chat"), lambda: conversation.open(None))
        self._sidebar_tools.setLayout(row(show_sidebar, new_chat, spacing=2))
        self._files = icon_button("folder", tr("Files in this chat"), self._show_files)
        self._more = icon_button("more", tr("Chat options"), self._ask_for_menu)
        badge = column(STRETCH, self.badge, STRETCH, spacing=0)
        parts = (self._sidebar_tools, self.models, badge, self._temporary_box, self._files, self._more)
        self.setLayout(layout := row(*parts, spacing=6, margins=(10, 9, 14, 7)))
        layout.setStretch(1, 1)

    def set_sidebar_shown(self, shown: bool) -> None:
        self._sidebar_tools.setVisible(not shown)

    def refresh(self, history_off: bool) -> None:
        conversation, chat = self._conversation, self._conversation.contents.chat
        self.temporary.setChecked(conversation.temporary)
        self._temporary_box.setVisible(conversation.is_new or conversation.temporary)
        self._more.setVisible(chat is not None and chat.mode == "saved")
        self._files.setVisible(bool(conversation.contents.attachments))
        unsaved = chat.mode == "unsaved" if chat else history_off and conversation.is_new and not conversation.temporary
        project = conversation.contents.project
        self.models.follow(project.id if project else None)
        states = (
            (project, shortened(project.name, 24) if project else ""),
            (project and project.sealed, tr("Sealed")),
            (project and project.on_device, tr("On this computer only")),
            (unsaved, tr("History is off")),
            (chat and chat.mode == "saved" and chat.do_not_remember, tr("Not remembered")),
            (chat and chat.archived, tr("Archived")),
        )
        self.badge.setText(" · ".join(text for applies, text in states if applies))
        self.badge.setVisible(bool(self.badge.text()))

    def _ask_for_menu(self) -> None:
        self.menu_requested.emit(self._conversation.chat_id, self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _show_files(self) -> None:
        contents = self._conversation.contents
        imported = contents.chat is not None and contents.chat.import_id is not None
        cards = QWidget()
        cards.setLayout(column(*(self._card(each, imported) for each in contents.attachments), STRETCH))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(cards)
        tell(self.window(), tr("Files in this chat"), "", scroller).resize(480, 420)

    def _card(self, attachment: Attachment, imported: bool) -> AttachmentCard:
        return AttachmentCard(self._assistant, attachment, imported=imported)
