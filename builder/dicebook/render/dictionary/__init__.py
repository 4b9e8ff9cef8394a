"""The dice dictionary. Entries are dealt into columns here, so the engine has only to set them."""
