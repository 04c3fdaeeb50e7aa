"""`novice` and `casual`: players that go by rules of thumb."""
