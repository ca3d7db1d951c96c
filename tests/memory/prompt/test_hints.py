import pytest

from inglenook.memory.prompt.abstention import Known
from inglenook.memory.prompt.hints import Hint, hint_for
from inglenook.memory.prompt.wording import say
from inglenook.memory.recall import Recalled

FACTS = (
    "The user has a beagle called Rufus.",
    "The user is a sommelier.",
    "The user's sister is called Ida.",
    "Ida lives in Bergen.",
    "The user drives a red Fiat Panda.",
    "The user teaches chemistry.",
    "The user is married to Paulo.",
)


def without_ranker(question, texts):
    return None


@pytest.fixture
def with_ranker(ranker):
    return lambda question, texts: ranker.scores([(question, text) for text in texts])


@pytest.fixture(params=["words", pytest.param("ranker", marks=pytest.mark.model)])
def scores(request):
    return without_ranker if request.param == "words" else request.getfixturevalue("with_ranker")


def hint(question, scores, context="", in_conversation=False, passages=(), facts=FACTS):
    return hint_for(question, Known(facts, context, in_conversation, Recalled(passages=passages)), scores)


@pytest.mark.parametrize(
    "question",
    [
        "What's my cat's name?",
        "whats my name again",
        "Where do I live?",
        "How old is my dog?",
        "What does my sister do for work?",
        "Do you remember my birthday?",
        "Remind me what my mother is called.",
    ],
)
def test_a_detail_that_was_never_told(question, scores):
    answer = hint(question, scores).answer
    assert answer.text.startswith("I don't know.") and answer.whole


@pytest.mark.parametrize(
    "question",
    [
        "What breed is my dog?",
        "whats my dogs name lol",
        "wheres my sister",
        "What do I do for a living?",
        "Where does my sister live?",
        "What colour is my car?",
        "Which subject do I teach?",
        "Who's my other half?",
        "What are my options?",
        "Where do I start?",
        "How do I reset my router?",
        "Why is my cat sneezing?",
        "What is the capital of Peru?",
        "What do I wear to a winter wedding?",
        "What did I do wrong?",
        "What should I give my uncle?",
    ],
)
def test_questions_that_memory_answers_or_that_are_not_about_it(question, scores):
    assert hint(question, scores) == Hint()


@pytest.mark.parametrize("question", ["Where do I buy stamps?", "Where is my router's reset button?"])
def test_a_question_that_anybody_might_ask_is_left_to_the_model(question, scores):
    assert hint(question, scores) == Hint(say("hint", "doubtful"))


@pytest.mark.parametrize(
    "question",
    [
        "how long do i cook rice for",
        "when did we land on the moon",
        "who is our prime minister",
        "do i have a cold",
        "what have i done",
        "where did my toolbar go",
        "what is My Fair Lady about",
        "what is my name in japanese",
        "how old is my dog in human years",
        "what's my grade with 67 out of 80",
        "what does my cat want when she meows",
        "what are my weaknesses",
        "what does my boss want from me",
    ],
)
def test_advice_knowledge_and_sums_are_not_refused(question, scores):
    assert not hint(question, scores).answer


def test_the_model_goes_on_where_it_may_know_how_to_find_out(scores):
    answer = hint("What is my blood type?", scores).answer
    assert answer.text.startswith("I don't know.") and not answer.whole


@pytest.mark.parametrize(
    ("fact", "question"),
    [
        ("The user works at Oakwood Academy.", "what's my workplace called"),
        ("The user loves the novels of Ursula Le Guin.", "who is my favourite author"),
    ],
)
def test_a_fact_in_other_words_is_an_answer(fact, question, scores):
    assert not hint(question, scores, facts=(fact, *FACTS)).answer


def test_in_a_game_the_model_makes_up_the_answer(scores):
    assert hint("who is my father", scores, "lets play an adventure\nYou wake in a cell.", True) == Hint()


def test_other_layers_can_hold_the_answer(scores):
    assert not hint("What is my cat called?", scores, "3 May: Took Moth, my cat, to the vet.").answer


@pytest.mark.parametrize(
    ("said", "question"),
    [("I got seven right.", "What is my score?"), ("I'm 34.", "How old am I?"), ("Hi, I'm Noor.", "What's my name?")],
)
def test_the_open_chat_can_hold_the_answer(said, question, scores):
    assert not hint(question, scores, f"{said}\nGood to know.", in_conversation=True).answer


def test_having_asked_before_is_no_answer(scores):
    before = "3 May: The user said: What is my cat called?\nI don't know. I don't recall you mentioning your cat."
    assert hint("What is my cat called?", scores, before).answer


@pytest.mark.model
def test_something_similar_is_no_answer_but_another_word_for_it_is(with_ranker):
    def answer(question, passage):
        return hint(question, with_ranker, passages=(passage,), facts=()).answer

    begun = answer("How long have I been learning the trumpet?", "I've been learning the clarinet for two years now.")
    assert begun.text == "I don't recall you mentioning the trumpet. You did tell me" and not begun.whole
    assert answer("How much did I pay for my couch?", "I paid 600 pounds for my new sofa last week.") is None


def test_a_question_about_the_assistants_life():
    assert hint("Do you have any pets?", without_ranker) == Hint(say("hint", "about_assistant"))
    assert hint("Do you have any tips for dogs?", without_ranker) == Hint()


def test_in_a_conversation_it_has_a_life_only_in_a_role():
    assert hint("What is your job?", without_ranker, "Hello\nGood morning.", in_conversation=True).line
    assert not hint("What is your job?", without_ranker, "Pretend to be a smuggler\nAye.", in_conversation=True).line
