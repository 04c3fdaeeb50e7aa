"""The compiled game, which every player shares."""
