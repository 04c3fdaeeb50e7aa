# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: from-three-champions
extends: three-champions
rules:
  # How many spaces does a Knight's lane have? A lane has two spaces: the start box, which is the
  # black space, and the red space.
  track_length: 2

  # What happens when the red die rolls a 1? A red 1 stands.
  red_reroll: never

  # When is the red die cut down to its cap? Each black die that shows your health takes 1 off the
  # red die first; then it is capped.
  red_cap: after_penalty

  # Must the dice freed by the yellow dice all become the same face? All the dice that you change
  # through the yellow dice take the same face.
  yellow_change: same_face

  # How many sets can you change in one roll? You may change one set in a roll, once.
  sets_per_roll: one

  # What if the Knight that should advance is already next to you? An advance for a Knight on the
  # red space is rolled again.
  blocked_advance: reroll

  # Does attacking a Knight stop its strike? A Knight that you attacked does not strike this round.
  wounded_knight: falters

  # When are you surrounded? You are surrounded when five or more Knights are next to you.
  surround: any_five

  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 0, 4,
  # 3, 2, 4, 3 (0 is an empty seat).
  knight_health: [0, 4, 3, 2, 4, 3]

  # What is added to the red die? The red die is adjusted by +5 every round.
  red_modifier: 5

  # What is the most damage that you can take in a round? You lose at most 3 health in a round.
  damage_cap: 3
