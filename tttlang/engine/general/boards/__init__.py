"""The mutable boards on which the searches play."""
