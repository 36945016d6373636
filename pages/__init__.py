"""The pages that span the packages below: dashboard, onboarding, agents, matches."""
