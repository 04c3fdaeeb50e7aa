# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: from-quick
extends: quick
rules:
  # What happens when the red die rolls a 1? A red 1 is rolled again until it is not a 1.
  red_reroll: repeat

  # What happens when the red die falls below 1? With the red die below 1, the round ends at once
  # and nothing changes.
  red_below_one: skip_round

  # Can you change just one die of a pair? You may change one die of a pair, or both.
  pair_change: either

  # Do changed dice count towards sets? Sets are formed from all the dice as they lie, changed or
  # not, and afresh after each change.
  set_counting: after_changes

  # Does a rolled 1, 3 or 6 count without being changed? Only black dice that you have changed
  # count.
  natural_faces: only_changed

  # Can you hit a Knight and then push it out of range? You may attack a Knight first and push it
  # out of range afterwards.
  reaction_order: any_order

  # Can you attack a Knight and also defend against it? You cannot defend against a Knight that you
  # attacked this round.
  defend_and_attack: either

  # Does a Knight that was already next to you strike? A Knight on the red space strikes only if it
  # moved this round.
  standing_knight: if_moved

  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 1, 2,
  # 1, 1, 4, 1.
  knight_health: [1, 2, 1, 1, 4, 1]

  # How many black dice do you roll? The number of black dice that you roll is 4.
  black_dice: 4

  # How high can the red die go? The red die is capped at 8.
  red_max: 8

  # What is the most damage that you can take in a round? You lose at most 3 health in a round.
  damage_cap: 3
