"""A page at another width, and what does not fit on it."""

SETTLED = """async () => {
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
}"""
CUT_OFF = """() => [...document.querySelectorAll("html, :has(> table), td, th, .drawing, math")]
  .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent.slice(0, 80))"""


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.evaluate(SETTLED)
