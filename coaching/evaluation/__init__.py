"""What the practice bots make of a match and of a playbook. See docs/developers/methods.md."""
