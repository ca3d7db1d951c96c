"""Locking, profiles, backups and restoring."""
