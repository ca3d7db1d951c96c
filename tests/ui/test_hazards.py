def test_a_hazard_is_shown_while_the_reply_is_written_and_after_a_restart(user):
    user.assistant.facts.add("The user is allergic to shellfish.")
    user.engine.hold = "Fry "
    user.send("How do I cook prawns?")
    user.wait(lambda: user.sees("You are allergic to shellfish"))
    assert user.page.conversation.turn
    user.engine.released.set()
    user.settle()
    reply = user.transcript.entries[-1].message
    user.restart()
    user.open(reply)
    assert user.sees("You are allergic to shellfish") and user.sees("Check this reply")
