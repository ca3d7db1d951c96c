"""Chatting: sending a message, writing its reply, and organising chats and projects."""
