"use strict";

const PAGE = 25;
const byId = (id) => document.getElementById(id);

function setUpDecisions() {
  const [search, verdict, agent, rule, more] = ["search", "verdict", "agent", "rule", "more"].map(byId);
  const rows = [...document.querySelectorAll("#decisions tbody tr")];
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
  let limit = PAGE;

  function show() {
    const words = search.value.toLowerCase().split(/\s+/);
    let found = 0;
    rows.forEach((row, index) => {
      const matches =
        (!verdict.value || row.dataset.verdict === verdict.value) &&
        (!agent.value || row.dataset.agent === agent.value) &&
        (!rule.value || JSON.parse(row.dataset.rules).includes(rule.value)) &&
        words.every((word) => texts[index].includes(word));
      found += matches;
      row.hidden = !matches || found > limit;
    });
    more.hidden = found <= limit;
    byId("status").textContent = found
      ? `Showing ${Math.min(found, limit).toLocaleString("en")} of ${found.toLocaleString("en")}`
      : "No decision matches.";
  }

  function restart() {
    limit = PAGE;
    show();
  }

  function goToSearch(event) {
    event.preventDefault();
    byId("decisions").scrollIntoView();
    search.focus({ preventScroll: true });
  }

  byId("filters").hidden = false;
  byId("filters").addEventListener("input", restart);
  more.addEventListener("click", () => {
    limit += 4 * PAGE;
    show();
    if (more.hidden) {
      // Keep the keyboard's place when the button goes away.
      byId("status").tabIndex = -1;
      byId("status").focus({ preventScroll: true });
    }
  });
  for (const link of document.querySelectorAll("a[data-rule]")) {
    link.addEventListener("click", (event) => {
      rule.value = link.dataset.rule;
      search.value = verdict.value = agent.value = "";
      restart();
      goToSearch(event);
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, select")) goToSearch(event);
  });
  addEventListener("pageshow", show);
  show();
}

function setUpCopying(button) {
  const line = button.previousElementSibling;
  button.hidden = false;
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(line);
    try {
      await navigator.clipboard.writeText(line.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}

if (byId("filters")) setUpDecisions();
document.querySelectorAll(".line button").forEach(setUpCopying);
