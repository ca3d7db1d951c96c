"""Leads through an import: choose, preview, import, report, paste the memory list, review."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QStandardPaths, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton, QWidget

from inglenook.assistant import Assistant, ImportPreview, ImportReport, Shortlist
from inglenook.errors import Cancelled, InglenookError
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.sizing import fit_screen
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, Action, button, clear, column, row, rule
from inglenook.ui.replaced_facts import Replacements, read_replacements, unseen
from inglenook.ui.transfer.import_pages import ChoosePage, PastePage, PreviewPage, ReportPage
from inglenook.ui.transfer.review_page import ReviewPage
from inglenook.work import Work

T = TypeVar("T")


class ImportDialog(QDialog):
    """Deletes itself when closed. `page` is the step on show, and `next_button` its main action."""

    def __init__(self, assistant: Assistant, parent: QWidget | None, paths: Sequence[Path] = ()) -> None:
        super().__init__(parent)
        self._assistant, self._transfer = assistant, assistant.transfer
        self._report = ImportReport()
        self.setWindowTitle(tr("Import chats"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.page: QWidget
        self.next_button: QPushButton
        self.banner, self.progress = Banner(), ProgressRow()
        self._body, self._buttons, self._footer = column(), row(), QWidget()
        self._footer.setLayout(self._buttons)
        below = column(self.banner, self.progress, self._footer, spacing=12, margins=(28, 14, 28, 16))
        layout = column(self._body, rule(), below, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        fit_screen(self, 660, 580)
        self.finished.connect(self.progress.cancel)
        self._show_choice()
        if paths:
            self.choose(paths)

    def choose(self, paths: Sequence[Path]) -> None:
        preview = partial(self._transfer.preview, paths)
        self._run(tr("Reading the export"), preview, partial(self._show_preview, paths))

    def review(self) -> None:
        """Go straight to the suggestions that imports have left."""
        self._gather("")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if isinstance(self.page, ChoosePage) and not self.progress.running and _dropped(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _dropped(event.mimeData()):
            event.acceptProposedAction()
            self.choose(paths)

    def _show_choice(self) -> None:
        page = ChoosePage(self._choose_file, self._choose_folder)
        self._show(page, (tr("Paste ChatGPT's memories instead"), self._show_paste), (tr("Not now"), self.reject))
        page.file_button.setDefault(True)
        page.file_button.setFocus()

    def _choose_file(self) -> None:
        kinds = f"{tr('Exports')} (*.zip *.json *.html);;{tr('All files')} (*)"
        if names := QFileDialog.getOpenFileNames(self, tr("Choose your export"), _downloads(), kinds)[0]:
            self.choose([Path(name) for name in names])

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Choose your unzipped export"), _downloads()):
            self.choose([Path(name)])

    def _show_preview(self, paths: Sequence[Path], preview: ImportPreview) -> None:
        page = PreviewPage(preview)

        def start() -> None:
            media, bring_back = page.media.isChecked(), page.bring_back.isChecked()
            self._run(
                tr("Importing chats"),
                lambda work: self._transfer.import_from(paths, media=media, bring_back=bring_back, work=work),
                partial(self._show_report, paths),
            )

        self._show(page, (tr("Choose another"), self._show_choice), (tr("Import"), start))

    def _show_report(self, paths: Sequence[Path], report: ImportReport) -> None:
        self._report = report
        resume = (tr("Resume"), partial(self.choose, paths))
        # Only ChatGPT has a list of memories that its export leaves out.
        following = self._show_paste if "ChatGPT" in report.services else self.review
        next_step = resume if report.cancelled else (tr("Continue"), following)
        self._show(ReportPage(report), (tr("Close"), self.accept), next_step)

    def _show_paste(self) -> None:
        page = PastePage()
        self._show(
            page,
            (tr("Skip"), self.review),
            (tr("Continue"), lambda: self._gather(page.field.toPlainText())),
        )
        page.field.setFocus()

    def _gather(self, pasted: str) -> None:
        def gather(work: Work) -> tuple[list[str], Shortlist, Replacements, bool]:
            added = self._transfer.import_memory_list(pasted) if pasted.strip() else ImportReport()
            notes = added.details if added.forgotten_here else []
            try:
                shortlist = self._transfer.shortlist(work)
            except Cancelled:
                shortlist = self._transfer.shortlist(with_reader=False)
            replacements = read_replacements(self._assistant, (fact.id for fact in shortlist.facts))
            return notes, shortlist, replacements, self._transfer.has_instructions()

        self._run(tr("Gathering memories"), gather, lambda found: self._show_review(*found))

    def _show_review(self, notes: list[str], shortlist: Shortlist, ends: Replacements, has_instructions: bool) -> None:
        page = ReviewPage(shortlist, self._report, has_instructions)
        page.show_replacements(ends)

        def name_the_button() -> None:
            text = tr("Accept all") if page.all_ticked else tr("Accept ticked")
            self.next_button.setText(text)
            self.next_button.setAccessibleName(text)

        if page.has_choices:
            self._show(page, (tr("Decide later"), self.accept), (tr("Accept all"), partial(self._settle, page)))
            page.ticks_changed.connect(name_the_button)
            name_the_button()
        else:
            self._show(page, (tr("Paste ChatGPT's memories"), self._show_paste), (tr("Done"), self.accept))
        if notes:
            self.banner.show_notice(" ".join(notes))

    def _settle(self, page: ReviewPage) -> None:
        accepted, rejected, instructions = page.fact_ids(True), page.fact_ids(False), page.instructions()

        def settle(work: Work) -> Replacements:
            # The reader may have compared them with the saved facts since the page was drawn.
            if news := unseen(read_replacements(self._assistant, accepted, work), page.replacements):
                return news
            if instructions:
                self._transfer.use_instructions(instructions, self._report.import_id)
            self._transfer.review(accepted, rejected, work)
            return {}

        def settled(news: Replacements) -> None:
            if news:
                page.show_replacements(news)
                self.banner.show_notice(tr("Some of these would replace what I know. Check them, then accept again."))
            else:
                self.accept()

        self._run(tr("Saving memories"), settle, settled)

    def _show(self, page: QWidget, aside: tuple[str, Action], next_step: tuple[str, Action]) -> None:
        clear(self._body)
        clear(self._buttons)
        self.page = page
        self._body.addWidget(page)
        self.next_button = button(*next_step, "normal" if isinstance(page, ChoosePage) else "primary")
        self._buttons.addLayout(row(button(*aside, "flat"), STRETCH, self.next_button))
        self.next_button.setDefault(True)
        self.next_button.setFocus()
        self.banner.hide()

    def _run(self, step: str, call: Callable[[Work], T], on_done: Callable[[T], object]) -> None:
        def done(result: T) -> None:
            self._set_busy(False)
            on_done(result)

        def failed(error: InglenookError) -> None:
            self._set_busy(False)
            self.banner.show_error(error)

        self.banner.hide()
        self._set_busy(True)
        self.progress.start(step, call, done, failed, partial(self._set_busy, False))

    def _set_busy(self, busy: bool) -> None:
        self.page.setEnabled(not busy)
        self._footer.setVisible(not busy)


def _dropped(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _downloads() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation)
