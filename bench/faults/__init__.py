"""Many matches on real workers, while workers fail and coaches leave."""
