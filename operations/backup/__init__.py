"""One file that holds a whole site, on either database. See docs/operators/backups.md."""
