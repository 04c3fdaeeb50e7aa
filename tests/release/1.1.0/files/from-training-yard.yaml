# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: from-training-yard
extends: training-yard
rules:
  # Which Knights can you attack? You can attack only a Knight on the red space.
  attack_range: adjacent_only

  # Do the yellow bonuses to the red die add up? Yellow doubles add 1 to the red die, and 1 more is
  # added if any yellow die shows your health.
  yellow_bonus: stacking

  # When do you count the black dice that show your health? Black dice that show your health are
  # counted after your changes, which can make and unmake them.
  squire_match_timing: after_changes

  # What can you do with five or more alike? Five or more alike cannot be changed as a set.
  five_of_a_kind: no_change

  # How many sets can you change in one roll? You may change one set in a roll, once.
  sets_per_roll: one

  # Who advances when an empty seat is rolled? An empty seat's advance goes to the first Knight
  # counterclockwise.
  substitution: counterclockwise

  # How many attacks can you make in a round? You may make only one attack in a round.
  attack_limit: one_per_round

  # Does a Knight that was already next to you strike? A Knight on the red space strikes only if it
  # moved this round.
  standing_knight: if_moved

  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 3, 3,
  # 4, 2, 0, 3 (0 is an empty seat).
  knight_health: [3, 3, 4, 2, 0, 3]

  # How many black dice do you roll? The number of black dice that you roll is 2.
  black_dice: 2

  # How high can the red die go? The red die is capped at 4.
  red_max: 4

  # What is the most damage that you can take in a round? You lose at most 2 health in a round.
  damage_cap: 2

  # What can four or more alike become? Four or more alike may be changed to 1 (push) or 6 (attack).
  quad_faces: [1, 6]
