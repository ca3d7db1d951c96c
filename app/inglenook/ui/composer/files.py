"""The files that wait to be sent with the next message."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from inglenook.assistant import FILE_PATTERNS, Cancelled, File, InglenookError, Progress, Work
from inglenook.ui.composer.composer import Composer
from inglenook.ui.kit import tasks
from inglenook.ui.kit.chips import Chip
from inglenook.ui.kit.progress import progress_text
from inglenook.ui.kit.text import size_text, tr
from inglenook.ui.kit.widgets import discard, icon_button

MOST_FILES = 8


@dataclass
class _Waiting:
    work: Work | None = None
    file: File | None = None


class PendingFiles(QObject):
    refused = Signal(str)

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._composer = composer
        self._folder = Path.home()
        self._waiting: dict[Chip, _Waiting] = {}
        composer.attach_requested.connect(self.choose)
        composer.editor.files_pasted.connect(self.add)
        composer.editor.picture_pasted.connect(self._refuse_picture)

    @property
    def reading(self) -> bool:
        return any(each.file is None for each in self._waiting.values())

    def choose(self) -> None:
        kinds = f"{tr('Documents')} ({' '.join(FILE_PATTERNS)});;{tr('All files')} (*)"
        names, _ = QFileDialog.getOpenFileNames(self._composer, tr("Attach documents"), str(self._folder), kinds)
        if names:
            self._folder = Path(names[0]).parent
        self.add([Path(name) for name in names])

    def add(self, paths: list[Path]) -> None:
        for path in paths:
            if len(self._waiting) >= MOST_FILES:
                text = tr("A message can carry {count} files. Send these, then attach the rest.")
                self.refused.emit(text.format(count=MOST_FILES))
                break
            chip = self._add_chip(path.name)
            self._waiting[chip].work = tasks.run_long(
                chip,
                partial(File.from_path, path),
                partial(self._ready, chip),
                partial(self._failed, chip),
                partial(_show_progress, chip),
            )

    def take(self) -> list[File]:
        files = [each.file for each in self._waiting.values() if each.file]
        for chip in list(self._waiting):
            self._remove(chip)
        return files

    def put_back(self, files: list[File]) -> None:
        for file in files:
            self._ready(self._add_chip(file.name), file)

    def _add_chip(self, name: str) -> Chip:
        remove = icon_button("close", tr("Remove {name}").format(name=name), lambda: self._remove(chip))
        chip = Chip("file", name, tr("Reading…"), remove)
        self._waiting[chip] = _Waiting()
        self._composer.set_chips(list(self._waiting))
        return chip

    def _ready(self, chip: Chip, file: File) -> None:
        if chip in self._waiting:
            self._waiting[chip].file = file
            chip.note.setText(" · ".join([size_text(len(file.data)), *file.document.warnings]))

    def _failed(self, chip: Chip, error: InglenookError) -> None:
        self._remove(chip)
        if not isinstance(error, Cancelled):
            self.refused.emit(str(error))

    def _remove(self, chip: Chip) -> None:
        if waiting := self._waiting.pop(chip, None):
            if waiting.work:
                waiting.work.cancel()
            self._composer.set_chips(list(self._waiting))
            discard(chip)

    def _refuse_picture(self) -> None:
        self.refused.emit(tr("That is a picture, and Inglenook reads only text. Paste its text instead."))


def _show_progress(chip: Chip, progress: Progress) -> None:
    chip.note.setText(progress_text(progress))
