import pytest

from inglenook.memory.guards.signing import Signer, name_among

NAME = ["The user's name is Imogen Clarke."]


def streamed(reply, size, facts=NAME, message="Write to the vet"):
    signer = Signer(facts, message)
    return "".join(signer.feed(reply[at : at + size]) for at in range(0, len(reply), size)) + signer.finish()


@pytest.mark.parametrize("size", [1, 3, 100])
def test_the_gap_for_a_name_is_filled_however_the_reply_is_cut(size):
    reply = "Dear [Vet's Name], see [1].\nYours,\n[Your Name]\n[Your add"
    assert streamed(reply, size) == reply.replace("[Your Name]", "Imogen Clarke")


def test_the_gap_stays_in_a_template_and_when_no_name_is_known():
    assert streamed("[Your Name]", 2, message="A template for the team") == "[Your Name]"
    assert streamed("[Your Name]", 2, facts=["The user's dog is called Otto."]) == "[Your Name]"


def test_only_the_users_own_name_counts_and_the_fullest_wins():
    others = ["The user's sister's name is Ida.", "The user is called on at weekends.", "The user has a cat named Bo."]
    assert name_among(others) == ""
    assert name_among(["My name is Zoë O'Neill", "The user goes by Zo.", *others]) == "Zoë O'Neill"
