# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited.
format: 1
name: shelf
extends: baseline
rules:
  # How much health does each Knight start with? The Knights in seats 1 to 6 start with health 2, 0,
  # 1, 0, 0, 0 (0 is an empty seat).
  knight_health: [2, 0, 1, 0, 0, 0]

  # How much health does the Squire have? You start with health 1, and never have more.
  squire_health: 1

  # How many black dice do you roll? The number of black dice that you roll is 3.
  black_dice: 3

  # How many rounds do you have? You lose if the game is not over when round 20 ends.
  round_limit: 20

  abilities:
    Shield: {gain: {defends: 1}, per_game: 2, timing: after_advance}

  conditions:
    Angered: {when: {knockouts: 2..}, rules: {red_modifier: 1}}
    Enraged: {when: {knockouts: 4..}, rules: {red_modifier: 2}}
