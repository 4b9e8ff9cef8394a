"""After Back or a reload, every widget's numbers belong to its controls."""

import pytest

from support.hosting import hosted
from support.widgets import announced, pages_with_widgets, press

# Luck starts afresh at each change, so the same settings always give the same sentences.
SAME_LUCK = """
for (const type of ["input", "change"]) addEventListener(type, () => {
  let state = 12345;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}, true);
addEventListener("pageshow", (event) => { window.fromCache = event.persisted });
"""
NO_STORAGE = """
Object.defineProperty(window, "sessionStorage", { get() { throw new Error("Forbidden") } });
"""
FIELDS = "[data-widget] :is(input, select, textarea)"


@pytest.fixture(scope="module")
def caching_browser(browser, chromium):
    launched = browser.browser_type.launch(
        executable_path=chromium, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield launched
    launched.close()


@pytest.fixture(params=["back", "cached back", "reload"])
def way(request):
    return request.param


@pytest.fixture
def tab(request, way, out, browser):
    """Opens a page of the site. Only pages from a server are kept in the back-forward cache."""
    cached, faults = way == "cached back", []
    page = (request.getfixturevalue("caching_browser") if cached else browser).new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.add_init_script(SAME_LUCK)
    with hosted(out) as address:

        def open_page(path):
            page.goto(address + path.name if cached else path.as_uri())
            return page

        yield open_page
    page.close()
    assert not faults


@pytest.fixture
def one_widget(out, tab):
    def find(name):
        marker = f'data-widget="{name}"'
        pages = [each for each in pages_with_widgets(out) if marker in each.read_text("utf-8")]
        return tab(pages[-1]).locator(f"[{marker}]")

    return find


def come_back(page, way):
    if way == "reload":
        page.reload()
    else:
        page.locator(".masthead").get_by_role("link", name="Print").click()
        page.wait_for_url("**/downloads.html")
        page.go_back(wait_until="commit")
    page.wait_for_function("document.querySelector('[data-widget]') && 'fromCache' in window")
    assert page.evaluate("fromCache") == (way == "cached back")


def change_every_control(page):
    for field in page.locator(FIELDS).all():
        match field.evaluate("field => field.type"):
            case "select-one":
                field.press("ArrowDown" if field.evaluate("f => !f.selectedIndex") else "ArrowUp")
            case "range":
                field.press("ArrowLeft" if field.evaluate("f => f.value === f.max") else "End")
            case "checkbox" | "radio":
                field.click()
            case _:
                field.press_sequentially("7")


def settings(page):
    return page.locator(FIELDS).evaluate_all("all => all.map((f) => [f.value, f.checked])")


def shown(page):
    """All that is drawn by the widgets that have controls."""
    widgets = page.locator("[data-widget]:has(input, select, textarea) > div:last-child")
    return [piece for each in widgets.all() for piece in each.inner_html().split("<")]


def test_every_widget_comes_back_as_it_was_left(out, tab, way):
    for path in pages_with_widgets(out):
        page = tab(path)
        defaults = settings(page)
        if not defaults:
            continue
        change_every_control(page)
        left = settings(page), shown(page)
        assert all(old != new for old, new in zip(defaults, left[0], strict=True)), path.name
        come_back(page, way)
        assert (settings(page), shown(page)) == left, path.name


@pytest.mark.parametrize("way", ["back"])
def test_with_storage_forbidden_the_controls_start_afresh_as_the_numbers_do(out, tab, way):
    for path in pages_with_widgets(out):
        page = tab(path)
        page.add_init_script(NO_STORAGE)
        page.reload()
        defaults = settings(page)
        change_every_control(page)
        come_back(page, way)
        assert settings(page) == defaults, path.name


def test_menace_keeps_its_training_and_its_game(one_widget, way):
    menace = one_widget("menace")
    menace.get_by_label("Keep the last bead").check()
    press(menace, "Practise 100 games")
    press(menace, "New game")
    left = menace.inner_text()
    come_back(menace.page, way)
    assert menace.inner_text() == left
    press(menace, "Practise 100 games")
    assert "101 to 200" in menace.inner_text()
    come_back(menace.page, way)
    assert announced(menace) == "This MENACE has learnt from 200 games."
    press(menace, "Start afresh")
    come_back(menace.page, way)
    assert "Box 1 holds 12 beads." in menace.inner_text()


def test_applause_keeps_its_beads(one_widget, way):
    applause = one_widget("applause")
    press(applause, "Run 25 rounds")
    left = applause.locator(".bars, ul").all_inner_texts()
    come_back(applause.page, way)
    assert applause.locator(".bars, ul").all_inner_texts() == left
    assert announced(applause) == "The boxes have learnt from 25 rounds."


def test_the_playground_keeps_a_typed_prompt(one_widget, way):
    playground = one_widget("sampling-dials")
    playground.get_by_label("Next words").fill("little lamb")
    press(playground, "Add")
    left = playground.inner_text()
    come_back(playground.page, way)
    assert playground.inner_text() == left
    assert playground.locator(".dial-prompt .box").last.inner_text() == "lamb"
