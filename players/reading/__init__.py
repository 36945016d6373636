"""From a playbook's sentences to tactics. docs/reader.md follows one through."""
