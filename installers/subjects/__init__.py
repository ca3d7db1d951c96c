"""Tunes the embedding model to tell what a message asks for, and what a saved fact bears on."""
