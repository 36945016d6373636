"""A coach's rights over their data, across every package: export and deletion."""
