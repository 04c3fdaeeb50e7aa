# Gentle house rules, for a first game or a young Squire: the whole game, with room for mistakes.
format: 1
name: training-yard
description: "Gentle. The Knights tire sooner, and you see who advances before you push."
extends: baseline
rules:
  # A third fewer hits to land.
  knight_health: 4

  # No push is lost on a Knight that never came.
  push_timing: after_advance
