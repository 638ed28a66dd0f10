"""The words of any match: sides, terms, commands, events, dice, packs and who may know what."""
