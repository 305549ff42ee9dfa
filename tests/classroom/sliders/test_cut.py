import numpy as np
import pandas as pd

import dtlib


def test_the_books_threshold_shows_both_sides_and_its_gain():
    view = dtlib.sliders.threshold(dtlib.load("watermelon_numeric", language="en"), "Density")
    assert len(view.controls[0].options) == 16
    view.controls[0].label = "0.3815"
    rows, gains = view.figure.axes
    assert view.figure.get_suptitle() == "Cutting at 0.3815 gains 0.262 bits: the best cut"
    assert gains.get_title("left") == "Left: 4 rows\nentropy 0.000"
    assert gains.get_title("right") == "Right: 13 rows\nentropy 0.961"
    assert [text.get_text() for text in rows.texts] == ["0", "4", "8", "5"]


def test_a_long_column_has_few_stops_and_the_best_is_one():
    x = np.arange(5_000)
    view = dtlib.sliders.threshold(pd.DataFrame({"x": x, "y": x > 1234}), "x")
    labels = dict(view.controls[0].options)
    assert len(labels) == 201 and {"0.5", "1234.5", "4998.5"} <= labels.keys()
