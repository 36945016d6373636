"""The cases that organisers write: their versions, their page and their files."""
