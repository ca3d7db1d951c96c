import pytest

from inglenook.models import speed


@pytest.mark.parametrize(("cores", "memory", "words"), [(2, 50e9, 15), (8, 24e9, 18), (1, 1e8, 1)])
def test_the_slower_of_cores_and_memory_sets_the_pace(monkeypatch, cores, memory, words):
    monkeypatch.setattr(speed, "usable_cores", lambda: cores)
    monkeypatch.setattr(speed, "_memory_bytes_a_second", lambda threads: memory)
    assert speed.words_a_second(10**9) == words
