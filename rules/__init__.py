"""What the game is: the catalogue of switches and knobs, and the five phases in plain Python."""
