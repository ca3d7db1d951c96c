"""The Memory pane: a tab for each layer, and for what feeds them."""
