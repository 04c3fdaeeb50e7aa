# Half the health on both sides. Small enough to solve exactly while you wait, so it suits trying out a rule.
format: 1
name: quick
description: A short game, with the Knights and the Squire at health 3.
extends: baseline
rules:
  knight_health: 3
  squire_health: 3
