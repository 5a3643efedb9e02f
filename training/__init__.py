"""Makes the weights of the bot `master`. docs/master.md says how."""
