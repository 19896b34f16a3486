"""Initiative dice for scripted rounds."""

WE_WIN, THEY_WIN, TIE = (6, 1), (1, 6), (3, 3)
