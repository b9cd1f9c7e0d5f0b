// Narrows the list of verbs as one types, case and accents aside. Without scripts it stays whole.
"use strict";

// Unicode does not take these apart.
const PLAIN = { "ł": "l", "đ": "d", "ø": "o", "ı": "i", "ß": "ss", "ς": "σ" };

function plain(text) {
  const letters = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return letters.replace(/./gu, (letter) => PLAIN[letter] ?? letter).replace(/\s+/g, " ").trim();
}

const form = document.querySelector("form");
const input = form.querySelector("input");
const list = document.getElementById("verbs");
const verbs = Array.from(list.children, (item) => {
  const name = item.firstChild.textContent;
  const idioms = plain(item.querySelector("i")?.textContent ?? "");
  return { item, names: name.split(", "), text: plain(name), idioms };
});

// The verb as typed comes first, then those that begin so, then those that hold the text, and
// last those with an idiom that does.
function rank(verb, typed, text) {
  if (!text || verb.names.includes(typed)) return 0;
  return verb.text.startsWith(text) ? 1 : verb.text.includes(text) ? 2 : 3;
}

function search() {
  const typed = input.value.trim().toLowerCase();
  const text = plain(typed);
  const found = verbs.filter((verb) => verb.text.includes(text) || verb.idioms.includes(text));
  found.sort((one, other) => rank(one, typed, text) - rank(other, typed, text));
  const items = document.createDocumentFragment();
  for (const verb of found) items.append(verb.item);
  list.replaceChildren(items);
  document.querySelector("[role=status]").textContent = found.length.toLocaleString("en");
}

input.addEventListener("input", search);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  list.querySelector("a")?.click();
});
// A browser that goes back to this page puts the text back without an input event.
window.addEventListener("pageshow", () => input.value && search());
form.hidden = false;
input.focus();
