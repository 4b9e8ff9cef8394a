"""WeasyPrint's boxes, for a test that must know which element some text is in."""


def classes(box):
    return box.element.get("class", "").split() if box.element is not None else []


def within(box):
    """The box and all inside it. Floats and positioned boxes sit behind a placeholder."""
    box = getattr(box, "_box", box)
    yield box
    for child in getattr(box, "children", ()):
        yield from within(child)
