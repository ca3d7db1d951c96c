"""Works out "how long ago", "how many days between" and "which came first" from what the user told, and when."""
