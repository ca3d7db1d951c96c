"""A project's name, instructions, seal, place and files. Nothing changes until it is saved."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from inglenook.assistant import FILE_PATTERNS, Attachment, File, InglenookError, Project, Work
from inglenook.assistant.chat.projects import Projects
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import QuestionDialog, tell
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, button, column, label, row
from inglenook.ui.settings.controls import panel, text_box

# A file that the project has is known by its id, and one that is to be added by its path.
_FILE = Qt.ItemDataRole.UserRole


class ProjectEditor(QuestionDialog):
    """Opens itself. With no `project`, it makes one."""

    created = Signal(int)

    def __init__(self, parent: QWidget, projects: Projects, project: Project | None) -> None:
        name = QLineEdit(project.name if project else "", placeholderText=tr("Name"))
        name.setAccessibleName(tr("Name"))
        instructions = text_box(tr("Instructions"), project.instructions if project else "")
        instructions.setPlaceholderText(tr("Instructions for every chat in this project"))
        sealed = QCheckBox(tr("Sealed: it sees nothing from outside"))
        sealed.setChecked(bool(project and project.sealed))
        on_device = QCheckBox(tr("On this computer only: never sent to a server"))
        on_device.setChecked(bool(project and project.on_device))
        files = QListWidget()
        files.setAccessibleName(tr("Files"))
        files.setFixedHeight(theme().px(84))
        tools, problem, status = (
            row(label(tr("Files"), "muted", wrap=False), STRETCH),
            Banner(closable=False),
            label(role="small"),
        )
        super().__init__(
            parent,
            tr("Project settings") if project else tr("New project"),
            tr("What is learned in a project stays in it."),
            tr("Save") if project else tr("Create"),
            extra=panel(column(name, instructions, sealed, on_device, tools, files, status, problem)),
        )
        self.name, self.instructions, self.sealed, self.files = name, instructions, sealed, files
        self.on_device, self.problem, self._status = on_device, problem, status
        self._projects, self._project = projects, project
        self._removed: list[int] = []
        tools.addWidget(button(tr("Add files…"), self._pick, icon="plus"))
        tools.addWidget(button(tr("Remove"), self._remove, icon="trash"))
        if project:
            tasks.run(self, partial(projects.files, project.id), self._list)
        (instructions if project else name).setFocus()
        self.open()

    def add_paths(self, paths: list[str]) -> None:
        for path in paths:
            QListWidgetItem(Path(path).name, self.files).setData(_FILE, path)

    def accept(self) -> None:
        if not self.accept_button.isEnabled():
            return
        self.accept_button.setEnabled(False)
        listed = [self.files.item(at).data(_FILE) for at in range(self.files.count())]
        paths, removed = [each for each in listed if isinstance(each, str)], list(self._removed)
        name, instructions, sealed = self.name.text(), self.instructions.toPlainText(), self.sealed.isChecked()
        projects, known, on_device = self._projects, self._project, self.on_device.isChecked()

        def save(work: Work) -> tuple[Project, list[File]]:
            files = [File.from_path(path, work) for path in paths]
            work.check()
            if known:
                project = projects.change(
                    known.id, name=name, instructions=instructions, sealed=sealed, on_device=on_device
                )
            else:
                project = projects.add(name, sealed, instructions, on_device)
            for file_id in removed:
                projects.remove_file(project.id, file_id)
            for file in files:
                projects.add_file(project.id, file)
            return project, files

        work = tasks.run_long(
            self, save, lambda both: self._saved(*both), self._failed, lambda now: self._status.setText(now.step)
        )
        self.rejected.connect(lambda: work.cancel())

    def _list(self, files: list[Attachment]) -> None:
        for file in files:
            QListWidgetItem(file.name, self.files).setData(_FILE, file.id)

    def _pick(self) -> None:
        kinds = f"{tr('Documents and pictures')} ({' '.join(FILE_PATTERNS)});;{tr('All files')} (*)"
        self.add_paths(QFileDialog.getOpenFileNames(self, tr("Add files to the project"), str(Path.home()), kinds)[0])

    def _remove(self) -> None:
        if (item := self.files.takeItem(self.files.currentRow())) and isinstance(file_id := item.data(_FILE), int):
            self._removed.append(file_id)

    def _saved(self, project: Project, files: list[File]) -> None:
        if not self._project:
            self.created.emit(project.id)
        if warnings := [f"{file.name}: {warning}" for file in files for warning in file.document.warnings]:
            tell(self.parentWidget(), tr("About these files"), "\n".join(warnings))
        super().accept()

    def _failed(self, error: InglenookError) -> None:
        self.accept_button.setEnabled(True)
        self._status.clear()
        self.problem.show_error(error)
        self.resize(self.width(), self.heightForWidth(self.width()))
