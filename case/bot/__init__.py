"""What only the practice bot needs."""
