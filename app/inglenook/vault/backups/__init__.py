"""Backups: the file, the automatic ones, the log of forgotten ids, and putting a backup in place."""
