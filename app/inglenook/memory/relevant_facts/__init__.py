"""Which saved facts bear on a message: the few to put beside it, and those to warn of."""
