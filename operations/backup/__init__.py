"""One file that holds a whole site, on either database. docs/backups.md gives its format."""
