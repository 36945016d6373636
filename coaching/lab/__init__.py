"""The lab: private work that tells a coach whether a change helped."""
