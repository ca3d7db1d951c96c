"""Makes the vault that every later release must open whole: python -m tests.safety.format_fixture

Run it once for each format, before that format is released, and never again. It refuses to leave a table empty, and
to replace a fixture.
"""

import hashlib
import json
import tempfile
from pathlib import Path

from inglenook.assistant import File, Profile
from inglenook.models.library import ModelLibrary
from inglenook.vault.learning import LearningStore
from inglenook.vault.migrations import FORMATS
from inglenook.vault.records import NewFact, Recap, Trait
from tests.conftest import PASSPHRASE, kept_model
from tests.support import ScriptedEngine, ScriptedRuntime
from tests.transfer.exports import conversation, remembering, saved

FIXTURES = Path(__file__).parent / "formats"


def tables_of(db):
    """Each table that holds records, with its columns. Search indexes are left out."""
    sql = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*'"
    return {name: db.column("SELECT name FROM pragma_table_info(?)", [name]) for name in sorted(db.column(sql))}


def digest_of(db, table, columns):
    # Counters in `meta` move with every opening.
    only = "WHERE key = 'settings'" if table == "meta" else ""
    rows = sorted(repr(tuple(row)) for row in db.rows(f"SELECT {', '.join(columns)} FROM {table} {only}"))
    return {"columns": columns, "rows": len(rows), "sha256": hashlib.sha256("".join(rows).encode()).hexdigest()}


def live_a_little(assistant, scratch):
    assistant.change_settings(instructions="Be brief.", first_run_done=True)
    assistant.send("Remember that I keep bees")
    assistant.facts.forget([assistant.facts.add("The user rows.")[0].id])
    reply = assistant.send("What do herons eat? 鷺は何を食べますか", files=[File.from_bytes("notes.txt", b"Fish.")])
    assistant.regenerate(reply.message.id)
    assistant.chats.save_draft(reply.chat_id, "And egrets?")
    for said in (["Hello", "Hi"], ["Hello", "Hi", "Again", "Yes"]):
        assistant.transfer.import_from(saved(scratch, [conversation("old", *said), remembering("bio", "Likes tea.")]))
    novel = assistant.projects.add("Novel", sealed=True, instructions="Be blunt.").id
    assistant.projects.add_file(novel, File.from_bytes("plot.txt", b"A storm."))
    assistant.projects.move_chat(reply.chat_id, novel)
    return reply.message


def add_what_models_write(vault, reply):
    chat_id, asked, learning = reply.chat_id, reply.parent_id, LearningStore(vault.db)
    vault.digests.save(chat_id, "Herons", "Asked what herons eat", "model", [asked])
    vault.digests.set_traits(chat_id, [Trait("topic", "birds")])
    vault.digests.add_thread(chat_id, asked, "Will look for a heron", reply.created)
    vault.digests.save_recap(Recap(chat_id, asked, "They spoke of herons."))
    old, new, proposed = (
        vault.facts.add(NewFact(f"The user lives in {town}.", "learned", status))
        for town, status in (("Ayr", "active"), ("Bath", "active"), ("Cork", "proposed"))
    )
    vault.facts.supersede(old.id, new.id)
    learning.note_failure(asked, "model")
    vault.db.insert("pending_replacements", fact_id=proposed.id, replaces_id=new.id)
    vault.db.insert("stale_digests", chat_id=chat_id)
    vault.doubts.add(new.id, "changed", reply.created, asked, proposed.id)
    learning.note_playing(asked, False)
    vault.db.insert("facts_to_reread", fact_id=new.id)


def main():
    name = FIXTURES / f"format-{len(FORMATS)}"
    if any(name.with_suffix(suffix).exists() for suffix in (".inglenook", ".json")):
        raise SystemExit(
            f"Format {len(FORMATS)} has its fixture, and a released format's must never change. "
            f"If this format is not released yet, delete {name}.* and run this again."
        )
    FIXTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        runtime = ScriptedRuntime(ScriptedEngine())
        runtime.library = ModelLibrary(kept_model("e5-small").parent)
        with Profile(Path(scratch, "profile"), runtime).create(PASSPHRASE)[0] as assistant:
            vault = assistant._parts.vault
            reply = live_a_little(assistant, Path(scratch))
            assistant.learning.run("index")
            add_what_models_write(vault, reply)
            found = {table: digest_of(vault.db, table, columns) for table, columns in tables_of(vault.db).items()}
            assert not (empty := [table for table, each in found.items() if not each["rows"]]), empty
            assistant.backups.save_to(name.with_suffix(".inglenook"))
    lines = (f"  {json.dumps(table)}: {json.dumps(each)}" for table, each in found.items())
    name.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
