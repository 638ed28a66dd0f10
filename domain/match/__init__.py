"""The Match aggregate: seats, commands in, events out, dice, secrecy and audit. It knows no game."""
