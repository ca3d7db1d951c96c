"""The open chat: its header, transcript and composer, and the replies being written."""
