# A slow duel with few pieces, in which every die counts. Small enough to solve exactly while you wait.
format: 1
name: three-champions
description: "Moderate. Three Knights who come on fast and hit twice as hard, against four black dice."
extends: baseline
rules:
  # Every other seat is empty, so each champion answers to two numbers.
  knight_health: [6, 0, 6, 0, 6, 0]

  # Three strikes and you are out.
  knight_damage: 2

  # With five dice, so few Knights would be held off too easily.
  black_dice: 4

  # Three could never be six. Even the last two can catch you between them.
  surround: all_remaining
