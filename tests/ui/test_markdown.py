import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QFont, QGuiApplication, QImage
from PySide6.QtWidgets import QPlainTextEdit, QToolButton

from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.markdown.view import PICTURE, MarkdownView

REPLY = """## Plan
Some **bold** words.

1. Pack
   - paddle
2. Check
   ```bash
   tides --port Whitby
   ```

> Leave early.

| Day | Km |
|---|--:|
| Sat | 12 |

---
```python
if a < b:
\tprint("x")
```
The end."""


@pytest.fixture
def view(qtbot):
    made = MarkdownView()
    qtbot.addWidget(made)
    made.show()
    return made


@pytest.mark.parametrize(
    "text",
    [
        "Use List<String> and keep going",
        '<img src="x.png"> <b>hi</b> <script>x</script>',
        "It costs $5 or $10 a day",
        "مرحبا 你好 🎉",
    ],
)
def test_text_stays_text(view, text):
    view.set_text(text)
    assert view.toPlainText() == text


def test_an_image_is_never_loaded(view, tmp_path):
    QImage(4, 4, QImage.Format.Format_RGB32).save(str(tmp_path / "own.png"))
    view.set_text(f"![mine]({tmp_path / 'own.png'}) ![theirs](https://example.org/a.png)")
    assert view.toPlainText() == "Image: mine Image: theirs"


@pytest.mark.parametrize("step", [1, 7])
def test_a_streamed_reply_ends_as_if_it_had_come_whole(view, qtbot, step):
    for length in range(0, len(REPLY) + step, step):
        view.set_text(REPLY[:length])
    whole = MarkdownView()
    qtbot.addWidget(whole)
    whole.show()
    whole.set_text(REPLY)
    assert view.toPlainText() == whole.toPlainText()
    assert view.viewport().grab().toImage() == whole.viewport().grab().toImage()


def test_streaming_keeps_a_selection(view):
    view.set_text("First paragraph.\n\nSec")
    view.setTextCursor(view.document().find("First"))
    view.set_text("First paragraph.\n\nSecond one.")
    assert view.textCursor().selectedText() == "First"


def test_each_code_block_has_its_own_copy(view):
    view.set_text(REPLY)
    copied = []
    for copy in view.findChildren(QToolButton):
        copy.click()
        copied.append(QGuiApplication.clipboard().text())
    assert copied == ["tides --port Whitby", 'if a < b:\n\tprint("x")']


@pytest.mark.parametrize("text", ["So $x^2$", r"So \(x^2\)", "So\n\\[\nx^2\n\\]", "So\n$$x^2$$"])
def test_maths_is_typeset_and_copies_as_latex(view, qtbot, text):
    view.set_text(text)
    qtbot.waitUntil(tasks.idle)
    assert PICTURE in view.toPlainText()
    view.selectAll()
    assert view.createMimeDataFromSelection().text().split() == ["So", "x^2"]


def test_broken_maths_is_shown_as_written(view, qtbot):
    view.set_text(r"$\left( x^$")
    qtbot.waitUntil(tasks.idle)
    assert view.toPlainText() == r"\left( x^"


@pytest.mark.parametrize(("target", "opens"), [("https://example.org/a?b=c", True), ("ftp://example.org/a", False)])
def test_a_link_shows_its_target_before_it_opens(view, monkeypatch, target, opens):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    view.set_text(f"[your bank]({target})")
    view.anchorClicked.emit(QUrl(target))
    question = view.findChild(QuestionDialog)
    assert question.findChild(QPlainTextEdit).toPlainText() == target and not opened
    question.accept_button.click()
    assert opened == ([QUrl(target)] if opens else [])


def test_code_right_after_a_table_has_room_for_its_header(view):
    view.set_text("| a |\n|---|\n| last cell |\n\n```\ncode\n```")
    assert view.findChild(QToolButton).y() > view.cursorRect(view.document().find("last cell")).bottom()


@pytest.mark.parametrize(
    "text",
    ["| a | b |\n|---|---|" + "\n| 1 | 2 |" * 1300, "|a" * 400 + "\n" + "|-" * 400, "*" * 2000 + "a" + "*" * 2000],
    ids=len,
)
def test_unwieldy_markdown_is_shown_as_written(view, text):
    view.set_text(text)
    assert view.toPlainText().strip() == text


def test_past_a_point_a_crowded_message_is_shown_as_written_and_whole(view):
    view.set_text("".join(f"```\nline {number}\n```\n" for number in range(500)))
    assert len(view.findChildren(QToolButton)) < 150
    assert view.toPlainText().count("line") == 500
    assert view.toPlainText().strip().endswith("line 499\n```")


def test_bold_works_beside_cjk_punctuation(view):
    view.set_text("**浅草（あさくさ）**がいい。这是**“重点”**内容 2 * 3 * 4")
    assert view.toPlainText() == "浅草（あさくさ）がいい。这是“重点”内容 2 * 3 * 4"
    weights = [view.document().find(words).charFormat().fontWeight() for words in ("浅草", "がいい", "重点")]
    assert [weight > QFont.Weight.Normal for weight in weights] == [True, False, True]


def test_a_task_list_has_tick_boxes(view):
    view.set_text("- [ ] pack\n- [x] book\n\n[x] marks the spot")
    assert view.toPlainText().replace("\ufe0e", "").splitlines() == ["☐ pack", "☑ book", "[x] marks the spot"]


def test_a_right_to_left_table_and_quote_begin_on_the_right(view):
    view.set_text("| שם | מחיר |\n|---|---|\n| תה | 12 |\n\n> שלום")
    first, second = (view.cursorRect(view.document().find(word)).x() for word in ("שם", "מחיר"))
    assert first > second
    quote = view.document().find("שלום").blockFormat()
    assert quote.layoutDirection() == Qt.LayoutDirection.RightToLeft
    assert quote.rightMargin() > quote.leftMargin()


def test_a_long_formula_shrinks_to_fit(view, qtbot):
    view.set_text("$$" + " + ".join(["x"] * 60) + "$$")
    qtbot.waitUntil(tasks.idle)
    assert PICTURE in view.toPlainText()
    assert view.document().size().width() <= view.viewport().width()


def test_br_breaks_a_line_in_a_cell_and_nowhere_else(view):
    view.set_text("| a<BR />b |\n|---|\n| **c<br>d** `<br>` |\n\ne<br>f")
    assert view.toPlainText().strip().splitlines() == ["a", "b", "c", "d <br>", "e<br>f"]


def test_a_price_before_code_is_not_maths(view):
    view.set_text("Pay $20, then run `echo $PATH` or `$x`.")
    assert view.toPlainText() == "Pay $20, then run echo $PATH or $x."


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| $P(A|B)$ | given |", ["P(A|B)", "given"]),
        (r"| \(|x|\) | `ls | wc` |", ["|x|", "ls | wc"]),
        ("|Net ($)|Gross ($)|", ["Net ($)", "Gross ($)"]),
        ("|$a|b$|", ["$a", "b$"]),
    ],
)
def test_a_bar_in_a_formula_or_code_does_not_split_the_cell(view, qtbot, row, cells):
    view.set_text(f"{row}\n|---|---|\n{row}")
    qtbot.waitUntil(tasks.idle)
    view.selectAll()
    assert view.createMimeDataFromSelection().text().strip().splitlines() == cells * 2


def test_a_formula_in_a_script_that_the_maths_font_lacks_is_text(view, qtbot):
    view.set_text(r"$$\text{密度} = \frac{\text{质量}}{a + b} \times 2$$ and $\text{café} + α$")
    qtbot.waitUntil(tasks.idle)
    assert view.toPlainText() == f"密度 = 质量 / (a + b) × 2 and {PICTURE}"


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("```md\n# Use\n```sh\nmake\n```\nDone\n```\nAfter\n```\nx\n```", ["# Use\n```sh\nmake\n```\nDone", "x"]),
        ("- ```md\n  ```sh\n  make\n  ```\n  ```", ["```sh\nmake\n```"]),
        ("````\n```\nx\n```\n````", ["```\nx\n```"]),
        ("```py\na\n```\n\n```py\nb\n```", ["a", "b"]),
        ("```\n```py opens a block\n```\nAfter", ["```py opens a block"]),
    ],
)
def test_a_code_block_that_holds_a_fence_stays_whole(view, text, blocks):
    view.set_text(text)
    copied = []
    for copy in view.findChildren(QToolButton):
        copy.click()
        copied.append(QGuiApplication.clipboard().text())
    assert copied == blocks
