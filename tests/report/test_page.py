import pytest
from typer.testing import CliRunner

from guard.cli.app import build
from tests.log.records import DAY, decision, record, write_log
from tests.report.browser import Browser

pytestmark = pytest.mark.browser

HOSTILE = "</code></script><img src=x onerror=\"document.title='run'\"> \x1b[2J" + "w" * 200
ROWS = "[...document.querySelectorAll('#decisions tbody tr')].filter(row => row.offsetHeight)"
# The lowest contrast between any text and the background that it is drawn on.
CONTRAST = """
Math.min(...[...document.querySelectorAll('body *')]
  .filter(node => node.offsetHeight && [...node.childNodes].some(child => child.nodeType === 3))
  .map(node => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3)
      .map(value => ((value / 255 + 0.055) / 1.055) ** 2.4)
      .reduce((sum, value, index) => sum + value * [0.2126, 0.7152, 0.0722][index], 0.05);
    let behind = node;
    while (getComputedStyle(behind).backgroundColor.startsWith('rgba')) behind = behind.parentNode;
    const [text, ground] = [getComputedStyle(node).color, getComputedStyle(behind).backgroundColor];
    const ratio = light(text) / light(ground);
    return Math.max(ratio, 1 / ratio);
  }))
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def page(machine):
    routine = [decision(f"git push -f {n}", ago=(9 - n / 5) * DAY) for n in range(40)]
    asked = [decision("rm -rf src", "ask", "files.delete", agent="codex") for _ in range(2)]
    allowed = [
        record("control", control="allowed", decision=a["id"], rules=a["rules"]) for a in asked
    ]
    hostile = decision(HOSTILE, rule="<b>" + "r" * 60, agent='"><i>', message=HOSTILE)
    write_log(machine, [*routine, *asked, *allowed, hostile, record("consult", verdict="relevant")])
    rule = "{id: team.make, action: warn, ladder: true, when: {effect: run}, message: No.}"
    machine.write(machine.config / "policies/team.yaml", f"version: 1\nrules: [{rule}]\n")
    CliRunner().invoke(build(), ["report", "--html", "report.html"], catch_exceptions=False)
    return machine.project / "report.html"


def test_it_loads_nothing_and_commands_stay_text(browser, page):
    browser.open(page)
    assert [sent["request"]["url"] for sent in browser.seen("Network.requestWillBeSent")] == [
        page.as_uri()
    ]
    assert browser.seen("Log.entryAdded") == browser.seen("Runtime.exceptionThrown") == []
    assert browser.evaluate("document.images.length + document.scripts.length") == 1
    shown = browser.evaluate(f"{ROWS}[0].cells[2].firstChild.textContent")
    assert shown == HOSTILE.replace("\x1b", "\\x1b")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [320, 800, 1200])
def test_it_is_legible_and_fits(browser, page, scheme, width):
    browser.open(page, width, scheme)
    browser.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    browser.screenshot(page.with_name(f"{scheme}-{width}.png"))
    assert browser.evaluate("document.documentElement.scrollWidth") <= width
    assert browser.evaluate(CONTRAST) >= 4.5
    red = browser.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 60) == (scheme == "dark")


def test_the_table_is_searched_and_paged_by_keyboard(browser, page):
    browser.open(page)
    assert browser.evaluate(f"{ROWS}.length") == 25
    browser.press("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter")
    assert browser.evaluate(f"{ROWS}.length") == 43
    browser.press("/", *"RM codex")
    assert browser.evaluate(f"{ROWS}.length") == 2
    browser.press("Tab", "D")
    assert browser.evaluate("document.getElementById('status').innerText") == "No decision matches."


def test_a_rule_leads_to_its_decisions(browser, page):
    browser.open(page)
    browser.evaluate("document.querySelector('[data-rule=\"files.delete\"]').focus()")
    browser.press("Enter")
    assert browser.evaluate(f"{ROWS}.length") == 2


def test_every_control_and_chart_has_a_name(browser, page):
    browser.open(page)
    roles = ("button", "searchbox", "combobox", "link", "image", "table")
    nodes = browser.send("Accessibility.getFullAXTree")["nodes"]
    named = [(n["role"]["value"], n["name"]["value"]) for n in nodes if n["role"]["value"] in roles]
    assert {role for role, _ in named} == set(roles) and all(name for _, name in named)


def test_without_scripts_every_decision_is_shown(browser, page):
    browser.open(page, scripts=False)
    assert browser.evaluate(f"{ROWS}.length") == 43
