// Filters an index as the reader types, ignoring case and accents. Without JavaScript, the whole
// list is shown.
"use strict";

// Unicode does not decompose these into a base letter and an accent, so they are mapped here.
const PLAIN = { "ł": "l", "đ": "d", "ø": "o", "ı": "i", "ß": "ss", "ς": "σ" };

// Returns text in lower case, without accents and with single spaces.
function plain(text) {
  const letters = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return letters.replace(/./gu, (letter) => PLAIN[letter] ?? letter).replace(/\s+/g, " ").trim();
}

const form = document.querySelector("form");
const input = form.querySelector("input");
const list = document.querySelector(".index");
const entries = Array.from(list.children, (item) => {
  const name = item.querySelector("a, b").textContent;
  // An extra item, such as an idiom among verbs, shows only in answer to a search.
  const extra = item.hidden;
  item.hidden = false;
  // An idiom is also found by its bare words, its variants and its patterns.
  const others = Array.from(item.querySelectorAll("span[hidden]"), (each) => each.textContent);
  return { item, name, text: [name, ...others].map(plain).join("\n"), extra };
});

// Returns an item's rank among the results: 0 for exactly what was typed, 1 if it begins with the
// text, 2 if it only contains the text, and 3 for an extra item.
function rank(entry, typed, text) {
  if (!text || entry.name === typed) return 0;
  return entry.extra ? 3 : entry.text.startsWith(text) ? 1 : 2;
}

function search() {
  const typed = input.value.trim().toLowerCase();
  const text = plain(typed);
  const found = entries.filter((entry) => (text ? entry.text.includes(text) : !entry.extra));
  found.sort((one, other) => rank(one, typed, text) - rank(other, typed, text));
  const items = document.createDocumentFragment();
  for (const entry of found) items.append(entry.item);
  list.replaceChildren(items);
  document.querySelector("[role=status]").textContent = found.length.toLocaleString("en");
}

input.addEventListener("input", search);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  list.querySelector("a, summary")?.click();
});
// A browser that goes back to this page puts the text back without an input event.
window.addEventListener("pageshow", () => input.value && search());
form.hidden = false;
search();
input.focus();
