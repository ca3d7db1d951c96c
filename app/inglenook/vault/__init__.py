"""The encrypted database and its keys. All SQL is here."""
