// The largest events are shown at first. A filter looks through all.
const FEW_EVENTS = 6;
let showsAllEvents = false;

function filterEvents() {
  const typed = wordsOf(one("#drift-words").value);
  const period = one("#drift-period").value;
  const events = all(".event");
  const fitting = events.filter(
    (event) => (!period || event.dataset.period === period) && (!typed.length || hasStarts(typed, wordsOf(event.textContent))),
  );
  const shown = new Set(showsAllEvents || period || typed.length ? fitting : fitting.slice(0, FEW_EVENTS));
  for (const event of events) event.hidden = !shown.has(event);
  one("#drift-count").textContent = `Showing ${shown.size} of ${events.length} events.`;
  one("#drift-all").hidden = shown.size === fitting.length;
}

if (one(".event")) {
  one("#drift-words").addEventListener("input", filterEvents);
  one("#drift-period").addEventListener("input", filterEvents);
  one("#drift-all").addEventListener("click", () => ((showsAllEvents = true), filterEvents()));
  for (const event of all(".event")) {
    one("summary", event).addEventListener("click", () => history.replaceState(null, "", event.open ? "#drift" : `#drift/${event.dataset.id}`));
  }
  filterEvents();
}
