"""From what somebody at the table reports to a state of the reference game, refusing what cannot have happened."""
