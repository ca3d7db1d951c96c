"""Getting and choosing models, on this computer or a server, and deciding which one answers."""
