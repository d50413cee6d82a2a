// Each address is #view or #view/key. It decides what is shown, and what is printed.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector, within = document) => within.querySelector(selector);
const TITLE = document.title;

function readAddress() {
  const [, name, key] = location.hash.match(/^#?([^/]*)\/?(.*)$/s);
  try {
    return [name, decodeURIComponent(key)];
  } catch {
    return [name, key];
  }
}

function fill(holder, pages) {
  holder.innerHTML = pages.map((page) => page.textContent).join("");
  dispatchEvent(new Event("filled"));
}

// Gives the entry's name, or nothing if there is no such entry.
function showEntry(view, key) {
  const links = all(".entries a", view);
  const chosen = key ? links.find((link) => link.dataset.id === key) : (links.find((link) => !link.hidden) ?? links[0]);
  if (chosen?.hidden) {
    one("input", view).value = "";
    filterEntries(view);
  }
  for (const link of links) {
    link.tabIndex = link === (chosen ?? links[0]) ? 0 : -1;
    link.ariaCurrent = link === chosen ? "true" : null;
  }
  fill(one(".chosen", view), all("noscript", view).filter((page) => page.dataset.id === chosen?.dataset.id));
  const list = one(".entries", view);
  if (chosen && (chosen.offsetTop < list.scrollTop || chosen.offsetTop + chosen.offsetHeight > list.scrollTop + list.clientHeight)) {
    list.scrollTop = chosen.offsetTop - list.clientHeight / 3;
  }
  return chosen?.dataset.name;
}

function showAddress() {
  const [name, key] = readAddress();
  const view = all(".view").find((each) => each.dataset.view === name) ?? one(".view");
  document.body.dataset.view = view.dataset.view;
  for (const each of all(".view")) each.classList.toggle("away", each !== view);
  for (const link of all("nav a")) link.ariaCurrent = link.hash === `#${view.dataset.view}` ? "page" : null;
  scrollTo(0, 0);
  let entry, part;
  if (one(".browser", view)) {
    entry = showEntry(view, key);
  } else if ((part = all("[data-id]", view).find((each) => each.dataset.id === key))) {
    part.hidden = false;
    part.open = true;
    part.scrollIntoView();
  }
  one("#unknown-address").hidden = Boolean(!key || entry || part);
  document.title = [entry, one("h2", view).textContent, TITLE].filter(Boolean).join(" · ");
}
addEventListener("hashchange", showAddress);

// Typing or arrowing through a list leaves one step in the history, not one for each key.
function glideTo(link) {
  history[history.state?.isGlide ? "replaceState" : "pushState"]({ isGlide: true }, "", link.hash);
  showAddress();
}

// The agenda prints as the meeting's pack, with each set that has something to decide. Any other view prints alone.
addEventListener("beforeprint", () => {
  const isPack = document.body.dataset.view === "summary";
  if (isPack && one(".pack")) fill(one(".pack"), all("noscript[data-in-pack]"));
  for (const details of isPack ? [] : all("details:not([open])")) {
    details.open = true;
    addEventListener("afterprint", () => (details.open = false), { once: true });
  }
});
addEventListener("afterprint", () => one(".pack")?.replaceChildren());
document.documentElement.classList.toggle("no-margin-boxes", !("CSSMarginRule" in window));
