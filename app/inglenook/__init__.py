"""Inglenook: a desktop assistant that remembers you and runs on your own computer."""

__version__ = "0.2.0"
