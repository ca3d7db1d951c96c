"""Asks the tools directly, at a fixed time."""

from datetime import datetime

from inglenook.documents import read_document
from inglenook.tools.dispatch import work_out
from inglenook.tools.tool import AskedMessage, Attached

NOW = datetime(2026, 1, 14, 9, 30)


def attached(name, content, age=0):
    document = read_document(name, content.encode()) if isinstance(content, str) else content
    return Attached(name, age, lambda: document.text, lambda work: document, document.is_table)


def working(text, *files, earlier=(), caller=None, last=""):
    return work_out(AskedMessage(text, NOW, earlier, files, last_result=last), caller)


def result(text, *files, **context):
    found = working(text, *files, **context)
    return found and found.result


def pairs(table):
    """Each line is a message, then " => " and what its result holds, with " && " between several things."""
    return [tuple(line.split(" => ")) for line in table.strip().splitlines()]


def holds(found, expected):
    return found is not None and all(each in found for each in expected.split(" && "))
