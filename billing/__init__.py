"""Buying a plan through Stripe, or asking staff for one. See docs/operators/billing.md."""
