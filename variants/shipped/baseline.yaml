# Every switch at its first reading and every knob at its default. 'knights-trial show baseline' spells them out.
# It is the plainest way to play, with no claim to be what the game's author meant.
format: 1
name: baseline
description: The plainest reading of every open point, and no house rules.
rules:
