class Scripted:
    """Dice that show the given faces in order, and fail the test if the rules want any other."""

    def __init__(self, *faces):
        self.faces = [face for run in faces for face in (run if isinstance(run, list | tuple) else [run])]

    def roll(self, count, sides, purpose="", *, secret=False):
        rolled, self.faces = self.faces[:count], self.faces[count:]
        assert len(rolled) == count, f"the script has no {count}d{sides} for {purpose}"
        assert all(1 <= face <= sides for face in rolled), f"{rolled} are not d{sides} faces, for {purpose}"
        return rolled


def totalling(pool, total):
    """Faces that make a pool come to a total."""
    assert pool.lowest <= total <= pool.highest
    spare, faces = total - pool.lowest, []
    for count, sides in pool.dice:
        for _ in range(count):
            faces.append(1 + min(spare, sides - 1))
            spare -= faces[-1] - 1
    return faces
