"""Whether any playbook of one tactic beats the best house agent."""
