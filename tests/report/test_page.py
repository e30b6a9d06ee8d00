import pytest
from typer.testing import CliRunner

from guard.cli.app import build
from tests.log.records import DAY, decision, record, write_log
from tests.report.browser import Browser
from tests.report.firefox import Firefox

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


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    firefox = Firefox(tmp_path_factory.mktemp("firefox"))
    yield firefox
    firefox.close()


@pytest.fixture(params=["browser", "firefox"], ids=["chromium", "firefox"])
def either(request):
    return request.getfixturevalue(request.param)


def search(browser, text):
    field = "document.getElementById('search')"
    browser.evaluate(
        f"[{field}.value = {text!r}, {field}.dispatchEvent(new Event('input', {{bubbles: true}}))]"
    )


@pytest.fixture
def page(machine):
    routine = [decision(f"git push -f {n}", ago=(9 - n / 5) * DAY) for n in range(40)]
    asked = [decision("rm -rf src", "ask", "files.delete", agent="codex") for _ in range(2)]
    allowed = [
        record("control", control="allowed", decision=a["id"], rules=a["rules"]) for a in asked
    ]
    hostile = decision(HOSTILE, rule="<b>" + "r" * 60, agent='"><i>', message=HOSTILE)
    script = "cat <<EOF\n" + "filler\n" * 200 + "needle\n" + "filler\n" * 200 + "EOF\nrm -rf ~"
    long = decision(script, rules=["files.delete-everything", "team.other"], snapshot="a1b2")
    long["findings"][0]["source"] = "rm -rf ~"
    long["findings"].append({"rule": "team.other", "action": "deny", "message": "A second reason."})
    held = record("gate", outcome="held", tool="Edit", notes=["Deploys.md"])
    write_log(
        machine,
        [long, held, *routine, *asked, *allowed, hostile, record("consult", verdict="relevant")],
    )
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
    browser.press("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter")
    assert browser.evaluate(f"{ROWS}.length") == 45
    browser.press("/", *"RM codex")
    assert browser.evaluate(f"{ROWS}.length") == 2
    browser.press("Tab", "D")
    assert browser.evaluate("document.getElementById('status').innerText") == "No decision matches."


def test_a_rule_leads_to_its_decisions(browser, page):
    browser.open(page)
    browser.evaluate("document.querySelector('[data-rule=\"files.delete\"]').focus()")
    browser.press("Enter")
    assert browser.evaluate(f"{ROWS}.length") == 2


def test_a_rules_link_lists_that_rule_alone(either, page):
    either.open(page)
    either.evaluate("document.querySelector('[data-rule=\"files.delete\"]').click()")
    assert either.evaluate(f"{ROWS}.map(row => row.cells[3].textContent)") == ["files.delete"] * 2


def test_a_long_call_is_folded_and_searched_whole(either, page):
    either.open(page)
    search(either, "needle")
    (shown,) = either.evaluate(f"{ROWS}.map(row => row.innerText)")
    assert "filler" not in shown
    for words in (
        "rm -rf ~",
        "404 lines",
        "Do it the safe way.",
        "A second reason.",
        "guard undo a1b2",
    ):
        assert words in shown


def test_gate_holds_are_listed(either, page):
    either.open(page)
    search(either, "Deploys.md")
    assert either.evaluate(f"{ROWS}.map(row => row.dataset.verdict)") == ["consult"]


def test_after_back_the_list_agrees_with_the_filters(either, page):
    either.open(page)
    search(either, "codex")
    elsewhere = page.with_name("elsewhere.html")
    elsewhere.write_text("Elsewhere")
    either.open(elsewhere)
    either.back()
    state = either.evaluate(f"[document.getElementById('search').value, {ROWS}.length]")
    assert state in (["codex", 2], ["", 25])


def test_firefox_draws_it_legibly_and_runs_no_command(firefox, page):
    firefox.open(page)
    assert firefox.evaluate(CONTRAST.strip()) >= 4.5
    assert firefox.evaluate("document.images.length + document.scripts.length") == 1
    assert firefox.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_every_control_and_chart_has_a_name(browser, page):
    browser.open(page)
    roles = ("button", "searchbox", "combobox", "link", "image", "table")
    nodes = browser.send("Accessibility.getFullAXTree")["nodes"]
    named = [(n["role"]["value"], n["name"]["value"]) for n in nodes if n["role"]["value"] in roles]
    assert {role for role, _ in named} == set(roles) and all(name for _, name in named)


def test_without_scripts_every_decision_is_shown(browser, page):
    browser.open(page, scripts=False)
    assert browser.evaluate(f"{ROWS}.length") == 45
