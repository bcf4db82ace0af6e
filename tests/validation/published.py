"""Agreement and cost on G1 by rule, as recomputed independently and published with the data."""

RECOMPUTED = {
    "A+Va-Vd": (89.8, 20.19),
    "A8": (78.6, 7.95),
    "A8+Va-Vd": (88.7, 14.73),
    "A8+Va": (87.2, 10.85),
    "A6+Va": (85.7, 8.75),
    "A6+Va filtered": (91.0, 6.27),
    "A+Va-Vd filtered": (92.5, 14.15),
}
