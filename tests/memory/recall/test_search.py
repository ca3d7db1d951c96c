import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.assistant import Assistant
from inglenook.engine.client import ProcessEmbedder
from inglenook.engine.interface import EngineError
from inglenook.memory.recall import Recall
from inglenook.vault.vault import Vault
from inglenook.vault.vocabulary import VocabularyStore
from tests.conftest import KEY
from tests.memory.recall.history import WordEmbedder, fill, index
from tests.support import ScriptedEngine, ScriptedRuntime, add_chat, decrypted_pages


@pytest.fixture
def embedder():
    return WordEmbedder()


@pytest.fixture
def recall(vault, embedder):
    return Recall(vault, lambda: embedder)


def found(recall, text, **options):
    return [(hit.chat_id, hit.match) for hit in recall.search(text, **options)]


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("I was running late", "runn", "runn"),
        ("Un café crème", "CAFE", "café"),
        ('What\'s "NEAR" AND far?', '"near', "NEAR"),
        ("我想去北京看长城", "北京", "北京"),
        ("我想去北京看长城", "城", "城"),
        ("我用AI写代码", "ai", "AI"),
        ("我们在3月搬家", "3月", "3 月"),
        ("我用Python写代码", "python", "Python"),
        ("ฉันชอบกินข้าวผัด", "ข้าว", "ข้าว"),
        ("filler " * 99 + "needle", "needle\0", "needle"),
    ],
)
def test_search_finds_and_marks(vault, recall, text, query, marked):
    (message,) = add_chat(vault, text)
    (hit,) = recall.search(query)
    assert hit.message_id == message.id
    assert [hit.snippet[start:stop] for start, stop in hit.highlights] == marked.split()


def test_search_finds_what_the_user_can_read_with_titles_first(vault, recall):
    titled = add_chat(vault, "Nothing here", title="Otters", when=1e9)[0].chat_id
    hidden = add_chat(vault, "An otter", "Two otters", archived=True, do_not_remember=True)[0]
    vault.messages.update(hidden.id, withheld=True)
    add_chat(vault, "A deleted otter", deleted=1.0)
    assert [(hit.chat_id, hit.message_id) for hit in recall.search("ott")] == [
        (titled, None),
        (hidden.chat_id, hidden.id),
    ]


@pytest.mark.parametrize(
    ("text", "query", "match", "marked"),
    [
        ("Die Kindergartengebühr steigt", "GEBUHR", "part", "gebühr"),
        ("Die Kindergartengebühr steigt", "garten stei", "part", "garten stei"),
        ("Order AB47110X came", "4711", "part", "4711"),
        ("Это электростанция", "станция", "part", "станция"),
        ("Tell the dentist", "dnetist", "typo", "dentist"),
        ("Tell the dentist", "sentist tell", "typo", "Tell dentist"),
        ("Tell the dentist", "dentst", "typo", "dentist"),
        ("Tell the dentist", "denntist", "typo", "dentist"),
        ("A restaurant nearby", "resat", "typo", "resta"),
        ("Die Kindergartengebühr steigt", "gartengbühr", "typo", "gartengebühr"),
        ("Это электростанция", "электрастанция", "typo", "электростанция"),
    ],
)
def test_part_of_a_word_or_one_typo_finds_and_marks(vault, recall, text, query, match, marked):
    (message,) = add_chat(vault, text)
    (hit,) = recall.search(query)
    assert (hit.message_id, hit.match) == (message.id, match)
    assert [hit.snippet[start:stop] for start, stop in hit.highlights] == marked.split()


@pytest.mark.parametrize("query", ["dnetsit", "tge", "dant", "20251", "en", "dentist zebra"])
def test_two_typos_short_words_and_numbers_are_not_guessed_at(vault, recall, query):
    add_chat(vault, "Tell the dentist 20241")
    assert recall.search(query) == []


def test_any_one_typo_is_survived():
    vault = Vault.in_memory()
    recall = Recall(vault, lambda: None)
    words = ["heron", "kettle", "marmalade", "überraschung"]
    chats = {word: add_chat(vault, f"The {word}.")[0].chat_id for word in words}

    @settings(max_examples=100, derandomize=True, deadline=None)
    @given(st.sampled_from(words), st.integers(0, 11), st.sampled_from("aeqz"))
    def check(word, at, letter):
        before, rest = word[: at % len(word)], word[at % len(word) :]
        for typed in (letter + rest, letter + rest[1:], rest[1:], rest[1:2] + rest[0] + rest[2:]):
            assert chats[word] in [hit.chat_id for hit in recall.search(before + typed)]

    check()


def test_exact_hits_come_first_and_a_word_that_is_found_is_not_corrected(vault, recall):
    exact = add_chat(vault, "The horse is lame", when=1e9)[0].chat_id
    part = add_chat(vault, "A seahorse")[0].chat_id
    house = add_chat(vault, "The house is cold")[0].chat_id
    assert found(recall, "horse") == [(exact, "exact"), (part, "part")]
    assert found(recall, "horse", limit=1) == [(exact, "exact")]
    assert found(recall, "horse cold") == [(house, "typo")]


def test_new_and_changed_texts_are_found_without_reading_every_word_again(vault, recall, monkeypatch):
    (message,) = add_chat(vault, "A start")
    assert recall.search("fisher") == []
    monkeypatch.delattr(VocabularyStore, "words")
    vault.messages.update(message.id, text="A kingfisher")
    vault.chats.update(message.chat_id, title="Woodpecker")
    vault.attachments.add(message.chat_id, message.id, "a.txt", pages=[(None, "Nightingale")])
    assert [found(recall, part) for part in ("fisher", "pecker", "gale")] == [[(message.chat_id, "part")]] * 3


def test_after_an_import_every_word_is_read_again(vault, recall):
    assert recall.search("fisher") == []
    with vault.db.transaction():
        first, *_ = add_chat(vault, "A kingfisher", *["More"] * 2100)
    assert found(recall, "fisher") == found(recall, "ore") == [(first.chat_id, "part")]
    assert vault.db.value("SELECT count(*) FROM lately_indexed") == 1000


def test_a_deleted_word_is_left_neither_in_the_vault_nor_in_memory(tmp_path):
    with Assistant(tmp_path, KEY, ScriptedRuntime(ScriptedEngine())) as assistant:
        parts = assistant._parts
        chat_id = add_chat(parts.vault, "A zyzzyvaquux")[0].chat_id
        assert assistant.chats.search("vaquux") and b"vaquux" in decrypted_pages(tmp_path, KEY)
        assistant.chats.delete(chat_id)
        assert assistant.chats.search("vaquux") == assistant.chats.search("zyzzyvaqux") == []
        parts.scrubber.purge_chats([chat_id])
        assert not parts.vaults.recall_in(parts.vault)._spellings._words
        assert VocabularyStore(parts.vault.db).words() == []
        assert b"vaquux" not in decrypted_pages(tmp_path, KEY)


def test_chats_near_in_meaning_come_last_once_each_and_only_when_asked_for(vault, recall):
    fill(vault)
    near = add_chat(vault, "The beagle is a beagle, I say", "So it is, a beagle, a beagle")[0].chat_id
    exact = add_chat(vault, "My old hound is a hound", when=1e9)[0].chat_id
    add_chat(vault, "Beagle!")
    add_chat(vault, "A beagle is a beagle, I say", do_not_remember=True)
    index(recall)
    assert found(recall, "hound") == found(recall, "hound", limit=1, related=True) == [(exact, "exact")]
    assert found(recall, "hound", related=True) == [(exact, "exact"), (near, "meaning")]
    assert found(recall, "volcano", related=True) == []
    vault.chats.update(near, deleted=1.0)
    assert near not in dict(found(recall, "hound", related=True))


def test_words_are_found_before_the_embedder_is_asked_and_when_it_fails(vault, embedder, recall):
    chat_id = add_chat(vault, "My old hound is a hound")[0].chat_id
    index(recall)
    asked = []

    def fail(texts):
        asked.extend(texts)
        raise EngineError("Gone.")

    embedder.embed_queries = fail
    steps = recall.search_in_steps("hound", 50, True)
    assert [hit.chat_id for hit in next(steps)] == [chat_id] and not asked
    assert [hit.chat_id for hit in list(steps)[-1]] == [chat_id] and asked == ["hound"]


@pytest.mark.model
def test_the_real_model_finds_a_chat_that_shares_no_word(vault, embedding_model):
    fill(vault)
    embedder = ProcessEmbedder(embedding_model)
    try:
        index(recall := Recall(vault, lambda: embedder))
        hit = recall.search("puppy biting furniture", related=True)[0]
    finally:
        embedder.close()
    assert (hit.match, hit.snippet) == ("meaning", "My beagle Tuppence keeps chewing the sofa.")
