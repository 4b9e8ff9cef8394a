"""No slider of any widget moves while it is being dragged."""

from support.widgets import pages_with_widgets

# Each slider goes through its range at each width, and reports where its track has been.
PLACES = """() => [...document.querySelectorAll("[data-widget] [type=range]")].map((slider) => {
  const places = new Set(), [min, max] = [Number(slider.min), Number(slider.max)];
  for (let part = 0; part <= 12; part++) {
    slider.value = min + ((max - min) * part) / 12;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const { x, y, width } = slider.getBoundingClientRect();
    const { top } = slider.closest("[data-widget]").getBoundingClientRect();
    places.add([x, y - top, width].map(Math.round).join());
  }
  return [slider.ariaLabel, places.size];
})"""


def test_sliders_stay_put_at_every_width(out, visit):
    moved = []
    for path in pages_with_widgets(out):
        page = visit(path)
        for width in (*range(320, 700, 40), 1280):
            page.set_viewport_size({"width": width, "height": 800})
            moved += [(path.name, width, name) for name, n in page.evaluate(PLACES) if n > 1]
    assert not moved
