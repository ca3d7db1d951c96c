"""Reading an attached file into passages."""
