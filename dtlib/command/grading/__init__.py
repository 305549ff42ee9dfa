"""`dtcourse grade`: mark a folder of labs. `docs/marking.md` describes it."""
