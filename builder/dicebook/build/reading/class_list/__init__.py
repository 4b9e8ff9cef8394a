"""A class list, in three steps: a file's `rows`, the `table` among them, and its `pupils`."""
