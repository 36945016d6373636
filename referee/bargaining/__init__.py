"""The kit for two sides that bargain over issues: scenarios, offers and the frontier."""
