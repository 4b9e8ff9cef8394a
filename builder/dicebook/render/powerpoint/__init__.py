"""A deck as a PowerPoint file. `drafting` says what goes where, and `package` writes it."""
