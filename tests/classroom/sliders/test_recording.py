import numpy as np
import pandas as pd

import dtlib
from dtlib.classroom.sliders import recording


def test_a_long_slider_keeps_its_ends_its_start_and_its_best(monkeypatch):
    monkeypatch.setattr(recording, "_MOST_FRAMES", 4)
    x = np.arange(102)
    view = dtlib.sliders.threshold(pd.DataFrame({"x": x, "y": x > 12}), "x")
    before = view._repr_mimebundle_()
    recorded = recording.record(view)
    assert [stop["label"] for stop in recorded["stops"]] == ["0.5", "12.5", "50.5", "100.5"]
    assert recorded["start"] == 2
    assert "the best cut; Left: 13 rows, entropy 0.000" in recorded["stops"][1]["words"]
    assert view._repr_mimebundle_() == before
