# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: "Küche: no. 1"
description: "A \"gentle\" game # for two"
author: Example
extends: baseline
rules:
  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 2, 0,
  # 1, 0, 0, 0 (0 is an empty seat).
  knight_health: [2, 0, 1, 0, 0, 0]

  # How much health does the Squire have? You start with health 1, and never have more.
  squire_health: 1

  # How many black dice do you roll? The number of black dice that you roll is 3.
  black_dice: 3

  # What can the dice of a pair become? The dice of a pair cannot be changed.
  pair_faces: []
