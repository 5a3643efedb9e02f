"""Both ends of the Gomocup protocol: our brain, and the manager of other brains."""
