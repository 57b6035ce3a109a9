"""The colours of every figure and page.

Warm cells have the disease and cool ones do not; dark cells test positive and light ones
negative. All four differ in lightness, so they survive greyscale and colour blindness.
"""

CELL_COLOURS = {"tp": "#7f2310", "fn": "#f0a030", "fp": "#2b78b3", "tn": "#cddbe6"}
CELL_INKS = {"tp": "#ffffff", "fn": "#1a1a1a", "fp": "#ffffff", "tn": "#1a1a1a"}

# Okabe and Ito's colours, without the yellow that vanishes on white.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#1a1a1a", "#cc79a7", "#e69f00", "#56b4e9")
# Lengths of dash and gap in line widths, so that series differ without colour too.
SERIES_DASHES = ((), (4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (2, 2), (4, 1, 1, 1, 1, 1), (8, 2))

CASES, CONTROLS = "#d55e00", "#56b4e9"

INK = "#1a1a1a"
MUTED = "#595959"
GUIDE = "#8c8c8c"
FOLD = "#bdbdbd"
GRID = "#ebebeb"
