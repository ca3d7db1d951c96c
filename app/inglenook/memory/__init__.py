"""The layers of a prompt, and how they learn and forget."""
