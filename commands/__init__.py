"""What management commands share: text files, and checks before they start."""
