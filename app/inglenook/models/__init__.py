"""The model catalog, downloads, conversion to GGUF, metadata and token counting."""
