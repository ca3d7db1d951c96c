"""The limits that a user can meet, each read from the constant that sets it."""

from importlib import import_module

from inglenook.transfer.limits import size_in_words
from tests.manual.markdown import table


def limits():
    for title, rows in (
        ("Chats and memory", _chats()),
        ("Attached files", _documents()),
        ("Imports", _imports()),
        ("Calculations", _tools()),
        ("Models and servers", _models()),
    ):
        yield f"## {title}"
        yield table(["What", "Limit", "Past it"], [(*row, "")[:3] for row in rows])


def _value(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"inglenook.{module}"), name)


def _count(path, unit=""):
    return f"{_value(path):,.0f} {unit}"


def _text(path):
    return _count(path, "characters")


def _size(path):
    return size_in_words(_value(path))


def _chats():
    read = _value("memory.reading.chunking._PARTS_AT_EACH_END") * _value("memory.reading.chunking._PART")
    as_written = "It is shown as written."
    return [
        ("A memory", _text("assistant.memory.facts.LONGEST_FACT")),
        ("A summary or an open thread", _text("assistant.memory.controls._LONGEST_SUMMARY")),
        ("Each half of the custom instructions", _text("vault.settings.LONGEST_INSTRUCTIONS")),
        ("A project's instructions", _text("assistant.chat.projects.LONGEST_INSTRUCTIONS")),
        ("A project's name", _text("vault.projects.LONGEST_NAME")),
        ("A chat's title", _text("assistant.chat.chats._LONGEST_TITLE")),
        ("A profile's name", _text("assistant.vault.profile_folders._LONGEST_NAME")),
        ("A passphrase that is set in the window", "At least " + _text("ui.settings.passphrase.SHORTEST")),
        (
            "A message that is searched for a request to remember or forget",
            _text("memory.reading.requests.parsing._LONGEST"),
            "Only its opening and closing lines are searched.",
        ),
        (
            "A message that is learned from",
            f"{2 * read:,} characters",
            "The middle is not learned from, though all of it is kept and searched.",
        ),
        (
            "What the reader sees of the reply before a message",
            "The last " + _text("memory.reading.protocol._TURN_BEFORE"),
            "A fact that needs more of the chat is missed.",
        ),
        (
            "A request to forget",
            _count("memory.forgetting.planning._WIDE_FACTS", "memories, or mentions in ")
            + _count("memory.forgetting.planning._WIDE_CHATS", "chats"),
            "You are asked first.",
        ),
        (
            "The words that a part or a typo fits, in a search",
            _count("memory.recall.chat_search._MOST_SPELLINGS"),
            "The shortest are looked for.",
        ),
        ("A formula in a reply", _text("ui.markdown.maths.LONGEST_FORMULA"), as_written),
        ("Highlighted code in a reply", _text("ui.markdown.highlighting.LONGEST_HIGHLIGHTED"), as_written),
        ("A table in a reply", _count("ui.markdown.parsing.MOST_COLUMNS", "columns"), as_written),
        (
            "Formatting in a reply",
            f"About {_value('ui.markdown.parsing.MOST_WORK') // _value('ui.markdown.parsing.WORK')['inline']:,} "
            "table cells, or fewer list items or code blocks",
            "The rest is shown as written.",
        ),
    ]


def _documents():
    return [
        ("Files with one message, in the window", _count("ui.composer.files.MOST_FILES")),
        ("A file", _size("documents.records.MAX_BYTES")),
        ("An office file or a book, unpacked", _count("documents.records.MAX_UNPACKED_MB", "MB")),
        ("One XML part of a document", "128 MB, 2,000,000 nodes and 256 levels"),
        ("The text of a document", _text("documents.records.MAX_CHARACTERS")),
        ("The text of a spreadsheet or CSV file", _text("documents.records.MAX_TABLE_CHARACTERS")),
        ("Pages or slides", _count("documents.records.MAX_PAGES")),
        (
            "Scanned pages",
            _count("documents.records.MAX_SCANS"),
            "A PDF that is otherwise typed is read without them, with a warning.",
        ),
        ("A picture", _count("documents.records.MAX_PIXELS", "pixels")),
        (
            "Lines of text in a picture",
            _count("documents.ocr.recognising._MOST_LINES"),
            "The shortest are left out, with a warning.",
        ),
        ("Memory to read a file", _size("documents.records.MAX_MEMORY")),
        (
            "Time to read a file",
            _count("documents.records.MAX_SECONDS", "seconds, and that again for each scanned page, up to ")
            + _count("documents.records.MAX_MINUTES", "minutes"),
        ),
    ]


def _imports():
    skipped = "It is skipped, with a warning."
    return [
        (
            "An export, unpacked",
            _count("transfer.limits.MOST_EXPANSION", "times its size, plus ")
            + _size("transfer.limits.EXPANSION_ALLOWANCE"),
        ),
        ("Entries before the first chat", _count("transfer.limits.MOST_ENTRIES_BEFORE_A_CHAT")),
        ("One conversation", _size("transfer.limits.LONGEST_CONVERSATION") + ", and about 900 levels of JSON", skipped),
        ("One side file", _size("transfer.limits.LARGEST_SIDE_FILE"), skipped),
        (
            "One turn in Gemini's web page",
            size_in_words(_value("transfer.limits.LONGEST_CONVERSATION") // 4),
            "The page is read up to that turn, with a warning.",
        ),
        ("Zips inside a zip", "One level", "Deeper ones are not opened."),
        ("An imported document", _size("transfer.media._LARGEST_READ_FOR_TEXT"), "It is stored, but not read."),
        ("A pasted list of memories", _text("transfer.pasted_memories.LONGEST_LIST")),
    ]


def _tools():
    alone, said = "The model answers alone.", "The card says so."
    bounds = _value("tools.sums.calculator._BOUNDS")
    return [
        (
            "A message",
            _text("tools.dispatch.LONGEST_MESSAGE") + ", and " + _count("tools.dispatch.MOST_INPUTS", "results"),
            alone,
        ),
        ("A message that the model must turn into a sum", _text("tools.dispatch.LONGEST_FOR_A_MODEL"), alone),
        ("A sum", _text("tools.sums.calculator.LONGEST"), alone),
        ("A number", f"{bounds.prec} significant digits, and below 10^{bounds.Emax + 1}", said),
        ("A table", _count("tools.tables.layout.MOST_CELLS", "cells"), said),
        ("Groups in a result", _count("tools.tables.execution.MOST_LINES"), "The largest are shown."),
        ("Time", _count("tools.dispatch.MOST_SECONDS", "seconds"), said),
    ]


def _models():
    return [
        ("A server's address", _text("engine.server.endpoint._LONGEST_ADDRESS")),
        ("A server's key", _text("engine.server.endpoint._LONGEST_KEY")),
        ("A server's list of models", _count("engine.server.listing._MOST_MODELS"), "The first are shown."),
        ("A server's context", "At least " + _count("engine.server.faults.SMALLEST_CONTEXT", "tokens")),
        ("Reaching a server", _count("engine.server.connection._CONNECT_SECONDS", "seconds"), "The reply fails."),
        (
            "A server's silence",
            _count("engine.server.chat.FIRST_WORD_SECONDS", "seconds before the first word, and ")
            + _count("engine.server.chat.NEXT_WORD_SECONDS", "after it"),
            "The reply so far is kept.",
        ),
        (
            "A GGUF header",
            _count("models.gguf_header._MOST_ENTRIES", "values and as many tensors, ")
            + _count("models.gguf_header._MOST_DIMENSIONS", "dimensions in a tensor, ")
            + _count("models.gguf_header._LONGEST_ARRAY", "items in an array and ")
            + _size("models.gguf_header._LONGEST_STRING")
            + " in a string",
        ),
        (
            "A model's chat template",
            _count("engine.template_sandbox._BUDGET", "steps and characters, plus ")
            + _count("engine.template_sandbox._BUDGET_PER_MESSAGE", "a message"),
            "A plain template stands in.",
        ),
    ]
