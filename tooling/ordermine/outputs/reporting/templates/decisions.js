// New decisions wait in the browser's storage until a build has them on record.
const STORE = `ordermine decisions ${location.pathname}`;
const COLUMNS = ["order_set_id", "decision", "item", "outcome", "decided_on", "reason", "set_name", "order_name"];
const keyOf = (row) => JSON.stringify([row.order_set_id, row.decision, row.item]);
const keyAt = (element) => JSON.stringify(JSON.parse(element.dataset.key));
const standing = new Map(RECORD.filter((row) => row.is_latest).map((row) => [keyOf(row), row]));
const today = () => new Date(Date.now() - 60000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);
let pending = [];

function withStorage(action) {
  try {
    action();
  } catch {
    one("#no-storage").hidden = false;
  }
}

// Of two decisions on one day, the record's is the later only if this one is on record too.
function isOnRecord(row) {
  const own = RECORD.filter((each) => keyOf(each) === keyOf(row));
  const isSame = (each) => ["outcome", "decided_on", "reason"].every((column) => each[column] === row[column]);
  return own.slice(row.follows).some((each) => isSame(each) || each.decided_on > row.decided_on);
}

function loadDecisions() {
  withStorage(() => (pending = JSON.parse(localStorage.getItem(STORE) ?? "[]").filter((row) => !isOnRecord(row))));
}

function changeDecisions(key, row) {
  pending = [...pending.filter((each) => keyOf(each) !== key), ...(row ? [row] : [])];
  withStorage(() => localStorage.setItem(STORE, JSON.stringify(pending)));
  showDecisions();
}

function decide(form) {
  const [order_set_id, decision, item] = JSON.parse(form.dataset.key);
  const key = keyAt(form);
  const outcome = form.elements.outcome.value;
  const reason = form.elements.reason.value.trim();
  const earlier = standing.get(key);
  const isNew = earlier ? outcome !== earlier.outcome || reason !== earlier.reason : outcome !== "reopened";
  const chosenDay = one("#meeting-date").value || today();
  const row = {
    ...{ order_set_id, decision, item, outcome, reason, set_name: form.dataset.setName, order_name: form.dataset.orderName },
    // The latest wins, so a change is never dated before what it changes.
    decided_on: earlier?.decided_on > chosenDay ? earlier.decided_on : chosenDay,
    follows: RECORD.filter((each) => keyOf(each) === key).length,
  };
  changeDecisions(key, isNew ? row : null);
}

function showDecisions() {
  const fresh = new Map(pending.map((row) => [keyOf(row), row]));
  for (const element of all("[data-key]")) {
    const row = fresh.get(keyAt(element));
    one(".new", element).textContent = row ? `${row.outcome} at this meeting` : "";
    if (element.elements && !element.contains(document.activeElement)) {
      const shown = row ?? standing.get(keyAt(element));
      element.elements.outcome.value = shown?.outcome ?? "reopened";
      if (shown) element.elements.reason.value = shown.reason;
    }
  }
  one("#unsaved").hidden = !pending.length;
  one("#unsaved span").textContent = `${pending.length} new decision${pending.length === 1 ? "" : "s"}, not yet in a build.`;
  one("#new-decisions").replaceChildren(...pending.map(listedDecision));
}

function listedDecision(row) {
  const change = `${row.decision} ${row.order_name || "the whole set"}`;
  const undo = Object.assign(document.createElement("button"), { type: "button", textContent: "Undo", ariaLabel: `Undo: ${change}` });
  undo.addEventListener("click", () => changeDecisions(keyOf(row), null));
  const line = document.createElement("li");
  line.append(`${row.set_name}: ${change}, ${row.outcome} on ${row.decided_on}. ${row.reason} `, undo);
  return line;
}

function saveDecisions() {
  // A spreadsheet would run such text as a formula. The build takes the apostrophe off again.
  const cell = (text) => `"${text.replace(FORMULA_START, "'$&").replaceAll('"', '""')}"`;
  const lines = [COLUMNS, ...[...RECORD, ...pending].map((row) => COLUMNS.map((column) => cell(row[column])))];
  const file = new Blob([`\uFEFF${lines.map((line) => line.join(",")).join("\r\n")}\r\n`], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "review_decisions.csv" }).click();
}

if (one("#meeting")) {
  one("#meeting-date").value = today();
  loadDecisions();
  showDecisions();
  addEventListener("filled", showDecisions);
  addEventListener("storage", () => (loadDecisions(), showDecisions()));
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("input", ({ target }) => {
    const form = target.closest(".matter");
    if (!form) return;
    // The reason for one outcome is none for another.
    const earlier = standing.get(keyAt(form));
    if (target.name === "outcome" && earlier && [earlier.reason, ""].includes(form.elements.reason.value)) {
      form.elements.reason.value = target.value === earlier.outcome ? earlier.reason : "";
    }
    decide(form);
  });
  for (const button of all(".save")) button.addEventListener("click", saveDecisions);
}
