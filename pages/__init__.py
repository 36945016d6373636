"""The pages that span features: home, dashboard, agents, the editor, matches and clubs."""
