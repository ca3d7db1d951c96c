"""Looking after the vault: profiles, passphrases, backups and restoring."""
