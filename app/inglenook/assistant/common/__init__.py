"""What the other folders share: the open vaults, events, Undo and clearing up after a deletion."""
