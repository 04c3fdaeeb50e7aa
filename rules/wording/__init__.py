"""The game in words: the rulebook's prose, the reference card's, and moves told as they happen."""
