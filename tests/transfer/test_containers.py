"""Finding the conversations in whatever the user picked."""

import io
import json
import random
import struct
import zipfile
import zlib
from contextlib import suppress

import pytest

from inglenook.errors import InglenookError
from inglenook.transfer import json_array, streams
from inglenook.transfer.streams import Expansion, Inflated, Slice
from tests.transfer import claude
from tests.transfer.exports import as_bytes, chat_named, conversation, saved, transcripts, with_file, zipped

A, B, C = (conversation(uid, f"Café {uid}?", "Sí — yes.") for uid in "abc")
ALL = {uid: [f"Café {uid}?", "Sí — yes."] for uid in "abc"}
TEXT = json.dumps([A, B, C], ensure_ascii=False)
PRETTY = json.dumps([A, B, C], ensure_ascii=False, indent=4)
SHARDS = {
    "conversations-000.json": [A],
    "noise.dat": random.Random(1).randbytes(9000),
    "conversations-001.json": [B, C],
}
MANIFEST = {"logical_files": {"conversations.json": {"files": ["conversations-000.json", "conversations-001.json"]}}}


def without_directory(data):
    return data[: data.index(b"PK\x01\x02") + 9]


def with_wrapped_offsets(data):
    data = bytearray(data)
    at = 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        struct.pack_into("<L", data, at + 42, struct.unpack_from("<L", data, at + 42)[0] % 4096)
    return bytes(data)


def portal(method):
    inner = {"Conversations_1.zip": [A], "Conversations_2.zip": [B, C], "Files_1.zip": [conversation("x", "Upload")]}
    return zipped({f"Activity/{name}": zipped({"conversations.json": each}) for name, each in inner.items()}, method)


FORMS = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": PRETTY.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "Windows code page": TEXT.encode("cp1252"),
    "wrapped": {"version": 2, "conversations": [A, B, C], "after": []},
    "one a line": b"\n".join(map(as_bytes, [A, B, C])),
    "shards": zipped(SHARDS),
    "rezipped": zipped({"Mine\\conversations.json": [A, B, C], "__MACOSX/conversations.json": b"\0\5"}),
    "look-alike names": zipped({**SHARDS, "shared_conversations.json": [conversation("x", "Link")]}),
    "stored inner zips": portal(zipfile.ZIP_STORED),
    "deflated inner zips": portal(zipfile.ZIP_DEFLATED),
    "wrapped offsets": with_wrapped_offsets(zipped(SHARDS, sizes_follow=True)),
    "no directory": without_directory(zipped(SHARDS)),
    "no directory, zip64": without_directory(zipped(SHARDS, zip64=True)),
    "no directory, stored": without_directory(zipped(SHARDS, zipfile.ZIP_STORED, sizes_follow=True, zip64=True)),
    "ends on an inner zip": portal(zipfile.ZIP_STORED).rsplit(b"PK\x01\x02", 3)[0],
    "one whole file and no more": without_directory(zipped({"conversations.json": [A, B, C]}))[:-9],
    "every listed shard and no more": without_directory(zipped({"export_manifest.json": MANIFEST, **SHARDS}))[:-9],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_chats(form, bring, vault):
    report = bring(FORMS[form], "renamed.txt")
    assert (transcripts(vault), report.warnings, report.skipped) == (ALL, [], 0)


def test_a_folder_and_a_single_conversation(assistant, bring, vault, tmp_path):
    (tmp_path / "export" / "deep").mkdir(parents=True)
    saved(tmp_path / "export" / "deep", [A, B], "conversations.json")
    assistant.transfer.import_from(tmp_path / "export")
    bring(C)
    assert transcripts(vault) == ALL


def test_text_cut_anywhere_gives_the_whole_elements():
    data = json.dumps([{"mapping": {}, "n": [1.5e3, True, None, "é\n🐢"]}] * 2).encode()
    for cut in range(1, len(data)):
        found = []
        with pytest.raises(json_array.Damaged, match="incomplete"):
            for each in json_array.elements([data[:cut]]):
                found.append(each)
        assert len(found) == data[:cut].count(b'"]}')


def test_blocks_may_end_anywhere():
    data = PRETTY.encode()
    assert list(json_array.elements(data[at : at + 7] for at in range(0, len(data), 7))) == [A, B, C]


@pytest.mark.parametrize("sizes_follow", [False, True])
def test_a_cut_off_zip_keeps_whole_chats_and_names_the_file(sizes_follow, bring, vault):
    whole = zipped(SHARDS, zipfile.ZIP_STORED, sizes_follow=sizes_follow)
    report = bring(whole[: whole.index(b"About c") + 40], "export.zip")
    assert set(transcripts(vault)) == {"a", "b"}
    assert len(report.warnings) == 1 and "conversations-001.json is incomplete" in report.warnings[0]
    assert (bring(whole).imported, transcripts(vault)) == (1, ALL)


@pytest.mark.parametrize("sizes_follow", [False, True])
def test_a_shard_whose_header_is_destroyed_is_named(sizes_follow, bring, vault):
    data = bytearray(
        zipped({f"conversations-{i}.json": [c] for i, c in enumerate([A, B, C])}, sizes_follow=sizes_follow)
    )
    data[data.index(b"PK\x03\x04", 1)] = 0
    assert "conversations-1.json" in bring(bytes(data)).warnings[0]
    assert set(transcripts(vault)) == {"a", "c"}


def test_damage_anywhere_is_a_warning_or_an_error_and_never_a_crash_or_a_silent_loss(assistant, tmp_path):
    chance = random.Random(3)
    for form in ("shards", "deflated inner zips", "wrapped offsets") * 60:
        data = bytearray(FORMS[form])
        at = chance.choice([chance.randrange(len(data)), chance.randrange(700), len(data) - chance.randrange(1, 700)])
        data[at : at + 4] = chance.randbytes(4)
        with suppress(InglenookError):
            preview = assistant.transfer.preview(saved(tmp_path, bytes(data)))
            assert preview.chats == 3 or preview.warnings, (form, at)


@pytest.mark.parametrize("sizes_follow", [False, True])
def test_a_zip_cut_between_members_says_so(sizes_follow, bring, vault):
    whole = zipped(SHARDS, sizes_follow=sizes_follow)
    (warning,) = bring(whole[: whole.rindex(b"PK\x03\x04")], "export.zip").warnings
    assert "export.zip is incomplete" in warning and set(transcripts(vault)) == {"a"}


@pytest.mark.parametrize("lost", ["000", "001"])
def test_a_gap_in_a_recovered_zips_shards_is_named(lost, bring):
    whole = zipped({f"conversations-00{i}.json": [chat] for i, chat in enumerate([A, B, C])})
    (warning,) = bring(without_directory(whole).replace(f"ions-{lost}".encode(), b"iXns-xxx")).warnings
    assert f"lacks conversations-{lost}.json." in warning


def test_an_empty_shard_is_named(bring):
    (warning,) = bring(zipped({**SHARDS, "conversations-002.json": b""})).warnings
    assert "conversations-002.json is empty" in warning


def test_each_entry_is_read_in_its_own_format(bring, vault):
    report = bring([claude.chat("d", "Hello"), A, B, C])
    assert (transcripts(vault), report.services) == ({**ALL, "d": ["Hello"]}, ("ChatGPT", "Claude"))


def test_a_zip_cut_inside_a_picture_says_so(bring):
    assert "cut off inside noise.dat" in bring(zipped(SHARDS)[:5000], "export.zip").warnings[0]


def test_missing_shards_and_group_chats_are_named(bring):
    manifest = {
        "logical_files": {"conversations.json": {"files": ["conversations-000.json", "conversations-007.json"]}}
    }
    report = bring(zipped({**SHARDS, "export_manifest.json": manifest, "group_chats.json": {"chats": [{}]}}))
    assert "lacks conversations-007.json." in report.warnings[0] and "group chats" in report.warnings[1]


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        ('{"title": "x", "mapping": {oops}}', "damaged"),
        ('{"title": "never closed, "mapping": {}}', "damaged"),
        ('{"title": "x", "parts": [1', "damaged"),
        ("[" * 100_000 + "]" * 100_000, "nested"),
        ('{"title": "' + "x" * 3_000_000 + '"}', "larger than 1 MB"),
    ],
    ids=["syntax", "quote", "bracket", "deep", "large"],
)
def test_one_bad_conversation_costs_only_itself(bad, why, bring, vault, monkeypatch):
    monkeypatch.setattr(json_array, "LONGEST_CONVERSATION", 2**20)
    report = bring(f"[{json.dumps(A)}, {bad}, {json.dumps(B)}, null, 7, {json.dumps(C)}]".encode())
    assert transcripts(vault) == ALL
    assert report.unreadable == 1 and why in report.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("chat.html", b"<!doctype html><html>", "chat.html is a web page.*conversations.json"),
        ("scan.pdf", b"%PDF-1.7", "scan.pdf is a PDF"),
        ("part.zip", b"", "part.zip is empty"),
        ("files.zip", zipped({"file-1.dat": b"x"}), "No conversations were found in files.zip. Choose"),
        ("twice.zip", zipped({"real.zip": zipped(SHARDS)}), "holds another zip, real.zip"),
        ("none.json", [{}, None], "No conversations were found in none.json"),
        ("start.json", TEXT.encode()[:50], "start.json is incomplete"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_for_what_it_is(name, content, says, bring, assistant):
    with pytest.raises(InglenookError, match=says):
        bring(content, name)
    assert assistant.transfer.history() == []


def test_a_missing_file_is_an_error(assistant, tmp_path):
    with pytest.raises(InglenookError, match=r"nowhere\.zip could not be read"):
        assistant.transfer.preview(tmp_path / "nowhere.zip")


@pytest.mark.parametrize("hidden", [False, True])
def test_expansion_past_the_limit_is_refused(hidden, bring, monkeypatch):
    monkeypatch.setattr(streams, "EXPANSION_ALLOWANCE", 1000)
    data = zipped({"conversations.json": b"[" + b" " * 5_000_000}, sizes_follow=True)
    with pytest.raises(InglenookError, match="more than 200 times"):
        bring(without_directory(data)[:-30] if hidden else data)


def test_attachments_are_found_by_id_and_nothing_is_unpacked(bring, vault, tmp_path):
    said = [with_file("One", "file-AAAAAA"), with_file("Two", "file_bbbbbb"), with_file("Three", "file-CCCCCC", "gone")]
    members = {
        "conversations.json": [conversation("a", *said, with_file("Four", "user", "me"))],
        "../../file-AAAAAA-list.txt": b"oats and raisins",
        "Files_1.zip": zipped({"file_bbbbbb.dat": b"\x89PNG picture"}),
        "conversation_asset_file_names.json": {"file_bbbbbb.dat": "../fern"},
        "user.json": {"email": "someone@example.org"},
    }
    report = bring(zipped(members))
    files = vault.attachments.in_chat(chat_named(vault, "a").id)
    assert [(each.name, each.mime, b"".join(vault.attachments.content(each.id))) for each in files] == [
        ("list.txt", "text/plain", b"oats and raisins"),
        ("../fern", "image/png", b"\x89PNG picture"),
        ("gone", "", b""),
        ("me", "", b""),
    ]
    assert vault.attachments.pages(files[0].id) == [(None, "oats and raisins")]
    assert (report.files, report.files_missing) == (2, 2)
    assert {path.name for path in tmp_path.iterdir()} == {"export.json", "profile"}


def test_media_left_out_or_damaged_comes_with_a_later_import(bring, vault):
    members = {"conversations.json": [conversation("a", with_file("", "file-AAAAAA"))], "file-AAAAAA.dat": b"sound"}
    whole = zipped(members, zipfile.ZIP_STORED)
    assert bring(whole, media=False).files == 0
    assert "1 attachment could not be read" in bring(whole.replace(b"sound", b"spund")).warnings[0]
    assert bring(whole).files == 1
    (stored,) = vault.attachments.in_chat(chat_named(vault, "a").id)
    assert list(vault.attachments.content(stored.id)) == [b"sound"]


def test_deflated_bytes_can_be_read_in_any_order(monkeypatch):
    monkeypatch.setattr(streams, "_BOOKMARK_EVERY", 50_000)
    chance = random.Random(2)
    data = bytes(chance.choices(b"abcdefgh", k=400_000))
    packed = zlib.compress(data, wbits=-15)
    file = io.BufferedReader(Inflated(Slice(io.BytesIO(packed), 0, len(packed)), Expansion("x", len(packed))))
    assert file.seek(0, io.SEEK_END) == len(data)
    for start in chance.sample(range(len(data)), 60):
        file.seek(start)
        assert file.read(20_000) == data[start : start + 20_000]
