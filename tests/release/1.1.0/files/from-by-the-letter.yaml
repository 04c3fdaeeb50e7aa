# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: from-by-the-letter
extends: by-the-letter
rules:
  # Which Knights can you attack? You can attack only a Knight on the red space.
  attack_range: adjacent_only

  # When is the red die cut down to its cap? Each black die that shows your health takes 1 off the
  # red die first; then it is capped.
  red_cap: after_penalty

  # Can black dice that lowered the red die still be used? Black dice that show your health are out
  # of the round.
  squire_match_dice: spent

  # Does a rolled 1, 3 or 6 count without being changed? Only black dice that you have changed
  # count.
  natural_faces: only_changed

  # Who advances when an empty seat is rolled? An empty seat's advance goes to the first Knight
  # counterclockwise.
  substitution: counterclockwise

  # How many attacks can you make in a round? You may attack each Knight at most once in a round.
  attack_limit: one_per_knight

  # When are you surrounded? You cannot lose by being surrounded.
  surround: never

  # How much health does the Squire have? You start with health 8, and never have more.
  squire_health: 8

  # How much damage does a Knight's strike do? Each strike takes 5 off your health.
  knight_damage: 5

  # How much health do you regain for a knockout? You regain 2 health for each Knight that you knock
  # out.
  heal_on_knockout: 2

  # What can a black die freed by a yellow die become? Black dice freed by a yellow die may be
  # changed to 1 (push) or 6 (attack).
  yellow_faces: [1, 6]
