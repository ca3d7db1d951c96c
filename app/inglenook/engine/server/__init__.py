"""A model on the user's own server, reached through the OpenAI chat API."""
