// Finds entries of a list by code, key, name or common name, and failing those by an order that they hold.
const wordsOf = (text) => text.toLowerCase().normalize("NFD").replace(/[.\p{M}]/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
const plain = (text) => wordsOf(text).join(" ");
const hasWhole = (typed, words) => typed.every((word) => words.includes(word));
// Only words are completed: a number is whole, or 280 would find 2801.
const hasStarts = (typed, words) => typed.every((start) => words.some((word) => (/^\d+$/.test(start) ? word === start : word.startsWith(start))));
const ABBREVIATIONS = new Set(COMMON_NAMES.filter((name) => name === name.toUpperCase()).map(plain));
const indexes = new Map();
let orderIndex;

function indexOf(view) {
  return all(".entries a", view).map((link) => {
    const { id, name, called, orders } = link.dataset;
    const code = plain(id.match(/:icd\d+\/(.*)/)?.[1] ?? "");
    const names = called.split("|").map(plain);
    const words = wordsOf(`${name} ${called}`);
    return { link, code, names, words, exact: [plain(id), plain(name), plain(name.replace(/ \(.*\)$/, ""))], key: id.toLowerCase(), orders };
  });
}

// The entries that fit, best first, and a word on how they were found.
function search(entries, text) {
  const typed = wordsOf(text);
  const whole = typed.join(" ");
  const code = whole.replace(/^icd ?(9|10) /, "");
  const key = text.trim().toLowerCase();
  const fitting = (...tests) => [...new Set(tests.flatMap((test) => entries.filter(test)))];
  const isAbbreviation = ABBREVIATIONS.has(whole);
  const found = fitting(
    (entry) => entry.exact.includes(whole) || entry.code === code,
    (entry) => (/\d/.test(code) && entry.code.startsWith(code)) || (key.includes(":") && entry.key.startsWith(key)),
    (entry) => entry.names.includes(whole),
    (entry) => hasWhole(typed, entry.words),
  );
  // "MI" is no start of "migraine", and "Teaching A" none of "Teaching Attending" while there is a team A.
  if (!isAbbreviation && (!found.length || typed.at(-1).length > 2)) {
    found.push(...fitting((entry) => !found.includes(entry) && hasStarts(typed, entry.words)));
  }
  if (found.length) return [found, ""];
  orderIndex ??= ORDERS.map(([item, name]) => ({ key: item.toLowerCase(), words: wordsOf(name) }));
  const fits = (order) => order.key === key || (key.includes(":") ? order.key.startsWith(`${key}/`) : (isAbbreviation ? hasWhole : hasStarts)(typed, order.words));
  const wanted = new Set(orderIndex.flatMap((order, number) => (fits(order) ? [String(number)] : [])));
  return [fitting((entry) => entry.orders.split(" ").some((number) => wanted.has(number))), " with such an order"];
}

function filterEntries(view) {
  if (!indexes.has(view)) indexes.set(view, indexOf(view));
  const entries = indexes.get(view);
  const text = one("input", view).value;
  const isEmpty = !plain(text);
  const [found, how] = isEmpty ? [entries, ""] : search(entries, text);
  for (const entry of entries) entry.link.hidden = true;
  for (const entry of found) entry.link.hidden = false;
  one(".entries", view).prepend(...found.map((entry) => entry.link));
  const status = one(".found", view);
  status.textContent = isEmpty ? "" : found.length ? `${found.length} found${how}` : status.dataset.none;
  return isEmpty ? undefined : found;
}

for (const finder of all(".finder")) {
  const view = finder.closest(".view");
  const input = one("input", finder);
  input.addEventListener("input", () => {
    const found = filterEntries(view);
    if (found?.length) glideTo(found[0].link);
    else if (found) fill(one(".chosen", view), []);
    else showAddress();
  });
  finder.addEventListener("keydown", (event) => {
    const links = all(".entries a:not([hidden])", finder);
    const place = Math.max(links.findIndex((link) => link.ariaCurrent), 0);
    const moves = event.target === input ? { ArrowDown: place, Enter: place } : { ArrowDown: place + 1, ArrowUp: place - 1, Home: 0, End: links.length - 1 };
    if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const link = links[moves[event.key]];
    if (link) glideTo(link);
    (link ?? (event.key === "ArrowUp" ? input : event.target)).focus();
  });
}
