"""Starting, running and storing matches, and the records that come of them."""
