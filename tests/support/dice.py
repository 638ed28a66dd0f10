from touchline.domain.match.model.dice import Dice


class ScriptedDice(Dice):
    """Shows the given faces in turn. A test fails if it rolls more dice, or a face that the die lacks."""

    def __init__(self, *faces):
        super().__init__(b"", "scripted")
        self.unused = list(faces)

    def _next_face(self, sides):
        assert self.unused, f"an unscripted d{sides} was rolled"
        face = self.unused.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face
