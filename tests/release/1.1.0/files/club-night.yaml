# A rule set with levels, notes and two abilities. update.py publishes it.
name: Club night
description: Fair readings of the sheet, two lucky breaks, and four levels to climb.
rules:
  surround: all_remaining
  pair_change: either
  tokens: 3
  abilities:
    Parry: {gain: {defends: 1}, pay: {tokens: 1}, timing: after_advance}
    Second wind: {gain: {health: 2}, per_game: 1, when: {health: 1..2}}
notes:
  surround: Otherwise nobody could be surrounded once the first Knight is down.
  pair_change: It saves a pair of 6s from becoming two pushes.
  abilities.Parry: Three mints make good tokens.
levels:
  Easy: {}
  Normal: {knight_damage: 2, red_modifier: 1}
  Hard: {knight_damage: 2, red_modifier: 2}
  Brutal: {knight_damage: 2, red_modifier: 3, tokens: 1}
