"""The full lookahead over one round: every placement, every fall of the advances and every reaction.

It is given the values of the positions between rounds (`values.py`). With a solved table for those it is perfect play.
All values here are chances of not winning, *risks*, so less is better.
"""
