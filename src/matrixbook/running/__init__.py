"""The one way to run a reader's code: in the page, in a download, for marks."""
