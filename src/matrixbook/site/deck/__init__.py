"""A chapter as a deck: `outline` chooses, `page` writes and `fit.js` lays out."""
