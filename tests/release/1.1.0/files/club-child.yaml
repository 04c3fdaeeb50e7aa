# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: club-child
extends: club-night.yaml
rules:
  # What is the most damage that you can take in a round? You lose at most 2 health in a round.
  damage_cap: 2
