"""The two layers that are about now: today's session, and the open chat."""

from dataclasses import dataclass
from functools import partial

from inglenook.assistant import Message, NotFound, SessionField
from inglenook.ui.kit.forms import Form, FormRow
from inglenook.ui.kit.text import shortened, tr
from inglenook.ui.kit.widgets import Switch, clear, column, label, set_role
from inglenook.ui.settings.controls import breakable, counted
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.memory.overview import CONTEXT_TOPICS

_MESSAGES_SHOWN = 40
_CHARACTERS_SHOWN = 300


class SessionPage(Form):
    def __init__(self, host: Host) -> None:
        super().__init__(margins=(28, 8, 28, 22))
        self._host, self._rows_by_name = host, dict[str, tuple[FormRow, Switch]]()
        about = tr(
            "Read from this computer when a chat opens, and never stored. Switch off what the model need not know."
        )
        self.add_group(tr("Today’s session"), about)
        Watcher(host, self, ["settings", "models"], host.assistant.memory.session, self._show)

    def _show(self, fields: list[SessionField]) -> None:
        """Rows are kept rather than rebuilt, so that a switch keeps the keyboard's focus."""
        for field in fields:
            if field.name not in self._rows_by_name:
                name = tr(field.label)
                switch = Switch(name, on_change=partial(self._host.switch, "session_fields_off", field.name))
                self._rows_by_name[field.name] = (self.add_row(name, "", switch), switch)
            line, switch = self._rows_by_name[field.name]
            line.set_help(field.value)
            switch.setChecked(field.on)
        for name, (line, _) in self._rows_by_name.items():
            line.setVisible(any(field.name == name for field in fields))


@dataclass(frozen=True)
class _Open:
    title: str
    window: list[Message]
    left: int
    recap: str


class CurrentChatPage(Form):
    def __init__(self, host: Host) -> None:
        super().__init__(margins=(28, 8, 28, 22))
        self._host = host
        self._recap, self._extent = label(), label(role="muted")
        self._messages = column(spacing=0)
        self.add_group(
            tr("Recap"), tr("When a chat outgrows the model’s reach, its older messages are summed up here.")
        )
        self.add(column(self._recap, margins=(0, 6, 0, 0)))
        self.add_group(tr("Latest messages"), tr("The model reads these word for word. Forgotten ones are left out."))
        self.add(column(self._extent, self._messages, margins=(0, 6, 0, 0)))
        Watcher(host, self, CONTEXT_TOPICS, self._read, self._show)

    def _read(self) -> _Open | None:
        assistant, chat_id = self._host.assistant, self._host.chat_id
        if chat_id is None:
            return None
        try:
            chat, messages = assistant.chats.get(chat_id), assistant.chats.messages(chat_id)
        except NotFound:
            return None
        within = [each for each in messages if each.id >= (chat.window_start_id or 0)]
        window = [each for each in within if not each.withheld]
        return _Open(chat.title, window, len(messages) - len(within), assistant.memory.recap(chat_id))

    def _show(self, chat: _Open | None) -> None:
        clear(self._messages)
        recap = chat.recap if chat else ""
        none = tr("Not written yet. It is made when you pause.") if chat and chat.left else tr("None is needed yet.")
        self._recap.setText(breakable(recap) or none)
        set_role(self._recap, "body" if recap else "muted")
        if not chat or not chat.window:
            self._extent.setText(tr("No messages yet. Open a chat or start one, then look here again."))
            return
        extent = counted(len(chat.window), tr("1 message"), tr("{} messages"))
        left = counted(chat.left, tr("1 older one is out of reach"), tr("{} older ones are out of reach"))
        cut = tr("the last {count} are shown").format(count=_MESSAGES_SHOWN)
        parts = [
            breakable(chat.title),
            extent,
            left if chat.left else "",
            cut if len(chat.window) > _MESSAGES_SHOWN else "",
        ]
        self._extent.setText(" · ".join(filter(None, parts)))
        for message in chat.window[-_MESSAGES_SHOWN:]:
            speaker = label(tr("You") if message.role == "user" else "Inglenook", "small")
            text = label(breakable(shortened(message.text, _CHARACTERS_SHOWN)))
            self._messages.addLayout(column(speaker, text, spacing=0, margins=(0, 4, 0, 6)))
