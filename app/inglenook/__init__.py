"""Inglenook: a desktop assistant that remembers you and never leaves your computer."""

__version__ = "0.1.0"
