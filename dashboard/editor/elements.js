// A small virtual DOM, and the elements that the editor is built from.
//
// After every change the whole editor is described again with `h`, and `patch` touches only the
// nodes that differ. So a field keeps its focus and its caret while the server's answers arrive.
// All text is set as text, except the property `html`, which the server has escaped.

// Describes an element. A child is another description or a string, and a falsy one is left out.
function h(tag, properties = {}, ...children) {
  return { tag, properties, children: children.flat(Infinity) };
}

// Makes the children of a DOM node match their descriptions. A node is reused if it has the same
// tag and the same `key`, or without a key the same index.
function patch(parent, children) {
  const old = new Map(Array.from(parent.childNodes, (node) => [node.patchKey, node]));
  const nodes = children.flatMap((child, place) => {
    if (!child) return [];
    const key = `${child.tag} ${child.properties?.key ?? place}`;
    const node = old.get(key) ?? (child.tag ? document.createElement(child.tag) : new Text());
    old.delete(key);
    node.patchKey = key;
    if (child.tag) update(node, child);
    else if (node.data !== child) node.data = child;
    return [node];
  });
  for (const node of old.values()) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

// Makes one DOM element match its description. The value of a field that is being typed in stays.
function update(node, { properties, children }) {
  const { key, html, value, checked, ...others } = properties;
  const before = node.patched ?? {};
  node.patched = properties;
  if (html === undefined) patch(node, children);
  else if (html !== before.html) node.innerHTML = html;
  for (const name of Object.keys({ ...before, ...others })) {
    const given = others[name];
    // The handler's result is discarded, since returning false would cancel the event.
    if (name.startsWith("on")) node[name] = given ? (event) => void given(event) : null;
    else if (given === undefined || given === null || given === false) node.removeAttribute(name);
    else if (given !== before[name]) node.setAttribute(name, given === true ? "" : given);
  }
  if (checked !== undefined) node.checked = checked;
  if (value !== undefined && !node.isBeingTyped && node.value !== value) node.value = value;
}

function button(text, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, text);
}

// Describes a drop-down list that calls `onPick` with the picked value, and then shows its prompt
// again. `options` are pairs of a value and its text.
function picker(prompt, options, onPick, more = {}) {
  const onchange = ({ target }) => {
    const picked = target.value;
    target.value = "";
    if (picked) onPick(picked);
  };
  // On a closed list an arrow or a letter would pick at once, so it opens the list instead.
  const onkeydown = (event) => {
    const picks = /^(Arrow|Page|Home|End|\S$)/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!picks || event.target !== event.currentTarget) return;
    event.preventDefault();
    event.target.showPicker?.();
  };
  const items = [["", prompt], ...options].map(([value, text]) => h("option", { value }, text));
  return h("select", { "aria-label": prompt, onchange, onkeydown, ...more }, items);
}

function labelled(text, control, more = {}) {
  return h("label", { class: "vg-field", ...more }, h("span", {}, text), control);
}

function figure(count) {
  return count.toLocaleString("en", { maximumFractionDigits: 2 });
}

function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function quiet(text) {
  return h("span", { class: "vg-quiet" }, text);
}

function badge(text, kind = "") {
  return h("span", { class: `vg-badge ${kind}` }, text);
}
