"""The bots for the variants. `moves` has them, and `tactics` what they all must not miss."""
