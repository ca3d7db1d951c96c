from tests.transfer.fixtures import assistant, bring, open_assistant

__all__ = ["assistant", "bring", "open_assistant"]
