"""What waits to be learned, and how learning behaves."""

from PySide6.QtWidgets import QProgressBar

from inglenook.assistant import Queue, Settings
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import Switch, button
from inglenook.ui.settings.controls import Number, counted, retitle
from inglenook.ui.settings.host import Host, Watcher

QUEUE_TOPICS = ("learning", "settings", "chats", "messages", "facts")


def duration_text(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    if minutes < 90:
        return counted(minutes, tr("about a minute"), tr("about {} minutes"))
    hours = round(minutes / 60)
    return tr("about {} hours").format(hours) if hours < 48 else tr("about {} days").format(round(hours / 24))


class LearningPage(Form):
    def __init__(self, host: Host) -> None:
        super().__init__(margins=(28, 8, 28, 22))
        learning = host.assistant.learning
        self._host, self._paused, self._most_waiting = host, False, 0
        self.add_group(tr("Learning"), tr("Inglenook reads your messages between replies, and stops when you need it."))
        self._pause = button(tr("Pause"), self._toggle_pause, icon="pause")
        self._status = self.add_row("", "", self._pause)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Learning progress"))
        self.add(self._bar)
        self._offer = self.add_row("", "", button(tr("Learn from them"), lambda: host.do(learning.accept_backlog)))
        for hidden in (self._bar, self._offer):
            hidden.hide()
        self.add_group(tr("What is kept"))
        self._approve = Switch(tr("Ask before saving any fact"), on_change=lambda on: host.save(approve_every_fact=on))
        about = tr("Health, religion, politics and sexuality always wait for your approval, unless you say “remember”.")
        self.add_row(tr("Ask before saving any fact"), about, self._approve)
        self._cap = Number("digest_cap", lambda count: host.save(digest_cap=int(count)))
        about = tr(
            "Past this, the oldest go. Pinned ones stay, as do those whose chat is gone, and all facts and threads."
        )
        self.add_row(tr("Summaries to keep"), about, self._cap)
        Watcher(host, self, QUEUE_TOPICS, learning.queue, self._show_queue)
        Watcher(host, self, ["settings"], host.assistant.settings, self._show_settings)

    def _show_settings(self, settings: Settings) -> None:
        self._approve.setChecked(settings.approve_every_fact)
        self._cap.show_value(settings.digest_cap)

    def _show_queue(self, queue: Queue) -> None:
        waiting, self._paused = queue.own_chats + queue.backlog_chats + queue.facts, queue.paused
        self._most_waiting = max(self._most_waiting, waiting) if waiting else 0
        self._bar.setVisible(bool(waiting) and not queue.needs_reader)
        self._bar.setRange(0, max(1, self._most_waiting))
        self._bar.setValue(self._most_waiting - waiting)
        self._status.name.setText(learning_status(queue))
        self._status.set_help(" ".join(_notes(queue)))
        retitle(self._pause, tr("Resume") if queue.paused else tr("Pause"))
        set_icon(self._pause, "play" if queue.paused else "pause")
        self._offer.setVisible(bool(queue.offered_chats))
        older = counted(queue.offered_chats, tr("1 older imported chat"), tr("{} older imported chats"))
        self._offer.name.setText(older)
        cost = tr("Reading them takes {time} in the background. What is found waits for your approval.")
        self._offer.set_help(cost.format(time=duration_text(queue.offered_seconds)))

    def _toggle_pause(self) -> None:
        paused = not self._paused
        self._host.do(lambda: self._host.assistant.learning.pause(paused))


def learning_status(queue: Queue) -> str:
    left = []
    if chats := queue.own_chats + queue.backlog_chats:
        left.append(counted(chats, tr("1 chat to learn from"), tr("{} chats to learn from")))
    if queue.facts:
        left.append(counted(queue.facts, tr("1 saved fact to check"), tr("{} saved facts to check")))
    return " · ".join([*([tr("Paused")] if queue.paused else []), *(left or [tr("Up to date")])])


def _notes(queue: Queue) -> list[str]:
    notes = []
    if queue.backlog_chats:
        notes.append(counted(queue.backlog_chats, tr("1 is imported."), tr("{} are imported.")))
        notes += [tr("Those wait until this computer is plugged in.")] if queue.on_battery else []
    if queue.to_index:
        notes.append(
            counted(queue.to_index, tr("1 passage to prepare for recall."), tr("{} passages to prepare for recall."))
        )
    return notes
