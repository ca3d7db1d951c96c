def test_the_working_is_shown_while_the_reply_is_written_and_after_a_restart(user):
    user.engine.hold = " That is "
    user.send("What's 17.5% of 2340?")
    user.wait(lambda: user.sees("17.5% of 2,340 = 409.5"))
    assert user.page.conversation.turn and not user.page.notices.texts()
    user.engine.released.set()
    user.settle()
    reply = user.transcript.entries[-1].message
    user.restart()
    user.open(reply)
    assert user.sees("17.5% of 2,340 = 409.5") and user.sees("0.175 × 2,340")
