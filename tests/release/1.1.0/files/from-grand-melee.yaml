# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: from-grand-melee
extends: grand-melee
rules:
  # How far back can a Knight be pushed? A Knight can be pushed only as far as the space inside its
  # start box.
  push_limit: outer_shield

  # What happens when the red die rolls a 1? A red 1 stands.
  red_reroll: never

  # What happens when the red die falls below 1? With the red die below 1, there is one advance, and
  # each point below 1 costs you a black die that shows your health.
  red_below_one: lose_black_dice

  # What can you do with five or more alike? Of five or more alike, you may change at most four.
  five_of_a_kind: four_only

  # What if the Knight that should advance is already next to you? An advance for a Knight on the
  # red space goes to the next Knight that can move.
  blocked_advance: next_knight

  # Can you attack a Knight and also defend against it? You cannot defend against a Knight that you
  # attacked this round.
  defend_and_attack: either

  # When are you surrounded? You are surrounded when at least two Knights are left and all of them
  # are next to you.
  surround: all_remaining

  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 1, 1,
  # 0, 0, 1, 4 (0 is an empty seat).
  knight_health: [1, 1, 0, 0, 1, 4]

  # How high can the red die go? The red die is capped at 8.
  red_max: 8

  # How much damage does your attack do? Each attack takes 6 off a Knight's health.
  attack_damage: 6

  # When do you place your pushes? You place your pushes after the Knights have advanced.
  push_timing: after_advance
