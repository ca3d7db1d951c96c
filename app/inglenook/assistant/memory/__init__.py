"""Seeing and changing what is remembered."""
