# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: from-black-knight
extends: black-knight
rules:
  # How far back can a Knight be pushed? A Knight can be pushed only as far as the space inside its
  # start box.
  push_limit: outer_shield

  # What happens when the red die falls below 1? The red die never falls below 1, so there is always
  # an advance.
  red_below_one: stays_at_one

  # When do you count the black dice that show your health? Black dice that show your health are
  # counted after your changes, which can make and unmake them.
  squire_match_timing: after_changes

  # Can you change just one die of a pair? You may change one die of a pair, or both.
  pair_change: either

  # How many sets can you change in one roll? You may change one set in a roll, once.
  sets_per_roll: one

  # How many attacks can you make in a round? You may make only one attack in a round.
  attack_limit: one_per_round

  # Does a Knight that was already next to you strike? A Knight on the red space strikes only if it
  # moved this round or an advance was used up on it.
  standing_knight: if_rolled

  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 0, 0,
  # 1, 0, 4, 2 (0 is an empty seat).
  knight_health: [0, 0, 1, 0, 4, 2]

  # How high can the red die go? The red die is capped at 5.
  red_max: 5

  # What is the most damage that you can take in a round? You lose at most 3 health in a round.
  damage_cap: 3

  # What can the dice of a pair become? The dice of a pair may be changed to 1 (push), 3 (defend) or
  # 6 (attack).
  pair_faces: [1, 3, 6]
