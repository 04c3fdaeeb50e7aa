# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: from-baseline
extends: baseline
rules:
  # How many spaces does a Knight's lane have? A lane has five spaces: the start box, two more, the
  # black space and the red space.
  track_length: 5

  # What happens when the red die rolls a 1? A red 1 is rolled again until it is not a 1.
  red_reroll: repeat

  # When is the red die cut down to its cap? Each black die that shows your health takes 1 off the
  # red die first; then it is capped.
  red_cap: after_penalty

  # Can black dice that lowered the red die still be used? Black dice that show your health are out
  # of the round.
  squire_match_dice: spent

  # How many black dice does a yellow die free? Each yellow die frees one black die of its face.
  yellow_match: one_per_yellow

  # Does a rolled 1, 3 or 6 count without being changed? Only black dice that you have changed
  # count.
  natural_faces: only_changed

  # How many attacks can you make in a round? You may make only one attack in a round.
  attack_limit: one_per_round

  # Does attacking a Knight stop its strike? A Knight that you attacked does not strike this round.
  wounded_knight: falters

  # Does a Knight step back after you defend against it? A Knight that you defend against steps back
  # to the black space.
  defended_knight: retreats

  # At what moment can you be surrounded? Being surrounded is judged straight after the advances,
  # before you can react.
  surround_check: after_advance

  # How much damage does a Knight's strike do? Each strike takes 3 off your health.
  knight_damage: 3

  # What can three alike become? Three alike may be changed to 1 (push) or 6 (attack).
  triple_faces: [1, 6]
