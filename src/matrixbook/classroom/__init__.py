"""`matrixbook assign` and `mark`: from a class list to a gradebook."""
