"""`matrixbook init`, `site` and `slides`: a course's folder, web site and decks."""
