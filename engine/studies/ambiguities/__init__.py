"""Which of the points that the rules sheet leaves open matter, how much, and how often."""
