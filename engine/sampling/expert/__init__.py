"""`expert`: looks one round ahead, to a value that it has learned by playing the variant."""
