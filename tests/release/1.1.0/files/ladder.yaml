# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: ladder
description: "baseline+knight_health=[2,0,1,0,0,0]+squire_health=1+black_dice=3, with levels tuned towards 88% wins for the perfect computer player."
extends: baseline
rules:
  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 2, 0,
  # 1, 0, 0, 0 (0 is an empty seat).
  knight_health: [2, 0, 1, 0, 0, 0]

  # How much health does the Squire have? You start with health 1, and never have more.
  squire_health: 1

  # How many black dice do you roll? The number of black dice that you roll is 3.
  black_dice: 3

# The easiest first. Each is this variant with these changes.
levels:
  Easy: {}
