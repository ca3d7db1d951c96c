"""Takes the guide's pictures of the real window: python -m tests.manual.pictures

The vault is made up. Every reply in it is one that Inglenook's own code writes, and the script stops if the chat model
is asked for one. The models only have to be there, so that the window looks as it does for a user.
"""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageQt
from PySide6.QtWidgets import QDialog

from inglenook.assistant import File, Profile
from inglenook.engine.client import ProcessEngine
from inglenook.models.catalog import EMBEDDER, RANKER, READER, STARTER
from inglenook.ui.app import start_application
from inglenook.ui.chat.better_model import MODEL_OFFERED
from inglenook.ui.first_run.wizard import FirstRun
from inglenook.ui.kit.theme import theme
from inglenook.ui.settings.memory.fact_list import FactList
from tests.conftest import kept_model
from tests.kept_models import KEPT_MODELS
from tests.transfer.exports import conversation, zipped
from tests.ui.driver import User

IMAGES = Path(__file__).parents[2] / "docs" / "images"
OLD_CHATS = [
    ("Packing for Porto", 2, "I'm going to Porto with my friend Tom in May. What should I pack?"),
    ("A birthday present", 5, "Tom turns forty next month. He loves old maps. What could I give him?"),
    ("Growing garlic", 12, "I planted the garlic yesterday. Does it need covering in a frost?"),
    ("Flat sourdough", 20, "Why does my sourdough come out flat?"),
]
MEMORIES = {
    "The user lives in York.": "home",
    "The user's sister is a judge.": "people",
    "The user has a friend called Tom.": "people",
    "The user teaches geography.": "work",
    "The user is vegetarian.": "preferences",
}
SUGGESTIONS = "Is learning Portuguese.\nHas an allotment.\nPrefers short answers in metric units."
SPENDING = "Date,Shop,Category,Amount\n2025-03-02,Tesco,Food,42.10\n2025-03-09,Garden centre,Garden,18.00\n"


def main():
    for model in (STARTER, EMBEDDER, RANKER, READER):
        kept_model(model)
    with tempfile.TemporaryDirectory() as home, patch.object(ProcessEngine, "generate", side_effect=SystemExit):
        os.environ.update(INGLENOOK_HOME=home, INGLENOOK_MODELS=str(KEPT_MODELS))
        _application = start_application()
        user = User(Path(home, "default"))
        try:
            user.assistant.change_settings(
                model=STARTER, recovery_code_saved=True, appearance={"theme": "light", MODEL_OFFERED: True}
            )
            theme().choose("light")
            for scene in (first_start, importing, chat, memory, forgetting, project, files, settings):
                scene(user, Path(home))
        finally:
            user.quit()


def first_start(user, home):
    wizard = FirstRun(Profile(home / "new"))
    wizard.show()
    take(user, "first-start", wizard, (780, 440))


def importing(user, home):
    chats = [
        conversation(title, text, start=time.time() - days * 86400, title=title) for title, days, text in OLD_CHATS
    ]
    export = home / "chatgpt-export.zip"
    export.write_bytes(zipped({"conversations.json": chats}))
    user.choose("Import chats…")
    take(user, "import", dialog(user))
    user.assistant.transfer.import_from(export)
    user.assistant.learning.run(only="index")
    for text, category in MEMORIES.items():
        user.assistant.facts.edit(user.assistant.facts.add(text)[0].id, category=category)
    user.restart()


def chat(user, home):
    user.window.resize(940, 720)
    user.say("Remember that my dog is called Biscuit.")
    user.say("How many days ago did I plant the garlic?")
    take(user, "chat")


def memory(user, home):
    [dog] = [fact for fact in user.assistant.facts.listed() if "Biscuit" in fact.text]
    user.assistant.facts.edit(dog.id, category="pets")
    user.assistant.transfer.import_memory_list(SUGGESTIONS)
    user.window.show_settings("facts")
    dialog(user).findChild(FactList).choose(dog.id)
    take(user, "memory", dialog(user), (860, 740))
    user.window.show_settings("proposals")
    take(user, "review", dialog(user), (860, 440))


def forgetting(user, home):
    user.choose("New chat")
    user.say("Forget about Tom.")
    user.click("Review")
    take(user, "forgetting", dialog(user), (640, 540))


def project(user, home):
    projects = user.assistant.projects
    made = projects.add("Allotment", instructions="The plot is on heavy clay and faces north. Suggest no weedkillers.")
    projects.add_file(made.id, File.from_bytes("Sowing plan.txt", b"Sow broad beans in March."))
    user.window.project_actions._open_editor(made)
    take(user, "project", dialog(user))


def files(user, home):
    user.restart()
    user.window.resize(940, 620)
    sheet = home / "Spending in March.csv"
    sheet.write_text(SPENDING)
    user.drop(sheet)
    user.type("What is the total by category?")
    take(user, "files")


def settings(user, home):
    for page in ("backups", "models"):
        user.window.show_settings(page)
        take(user, page, dialog(user), (860, 650))


def dialog(user):
    user.settle()
    return next(each for each in user.window.findChildren(QDialog) if each.isVisible())


def take(user, name, shown=None, size=None):
    """Of the window, or of a dialog, which is then closed."""
    if size:
        shown.resize(*size)
    later = time.monotonic() + 0.7  # Lists refresh on a short timer.
    user.wait(lambda: time.monotonic() > later)
    user.settle()
    picture = ImageQt.fromqpixmap((shown or user.window).grab()).convert("RGB")
    picture.quantize(dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)
    if shown:
        shown.close()
        user.settle()


if __name__ == "__main__":
    main()
