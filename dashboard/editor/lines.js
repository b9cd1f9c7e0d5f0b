// The editor's right pane: the verb's lines, their filters, and the keys that label them.

const NONE_OF_THESE = "(none)", MISPARSED = "(misparsed)", NO_LABEL = ""; // as in model/curation/edits.py
// The options of the filter “Placed”, which selects lines by how they got their meaning.
const PLACED = [
  ["", "any"],
  ["unsorted", "unsorted"],
  ["draft", "by the draft"],
  ["spread", "by spreading"],
  ["rule", "by a rule"],
  ["line", "by a label"],
  ["misparse", "misparsed"],
];
// The filters that have a field here. Any others in the address are only named.
const HAS_A_CONTROL = ["meaning", "placed_by", "pattern", "text"];
const KEYS = [
  ["1–9", "label the line with that meaning; then a–d for its sub-meaning"],
  ["Shift+1–9", "label the line, and use it as an example"],
  ["↑ ↓", "go to another line; with Shift, select those between"],
  ["Space, Ctrl+A", "select the line, or the whole page"],
  ["n, p", "next or previous page"],
  ["/", "search the lines"],
  ["w", "write the name of a new meaning"],
  ["←", "go to the meanings: ↑ ↓ choose, Enter opens, Delete deletes, Shift+arrows move and nest"],
  ["Esc", "come back to the lines"],
];

class Lines {
  cursor = 0; // the index of the highlighted line
  selected = new Set(); // the ids of the selected lines
  missed = new Set(); // the ids of the lines whose digit was pressed while the numbers were changing
  last = null; // the lines that a digit has just labelled, and that digit
  typed = {}; // searches that have not been sent

  constructor(editor) {
    this.editor = editor;
    this.actions = {
      0: ["None of these", () => this.label(NONE_OF_THESE)],
      m: ["Misparsed", () => this.label(MISPARSED)],
      e: ["Use as example", () => this.quote()],
      u: ["Remove label", () => this.unlabel()],
      g: ["New meaning", () => editor.dialogs.gather({ use: this.ids.join("|") }, "")],
      i: ["Idiom", () => editor.dialogs.idiom(this.chosen[0])],
      v: ["Other verb", () => editor.dialogs.move(this.ids)],
    };
  }

  get all() {
    return this.editor.view.lines;
  }

  // The lines that a key acts on: the selected ones, or else the highlighted one.
  get chosen() {
    const selected = this.all.filter((line) => this.selected.has(line.id));
    return selected.length ? selected : this.all.slice(this.cursor, this.cursor + 1);
  }

  get ids() {
    return this.chosen.map((line) => line.id);
  }

  restart() {
    this.cursor = 0;
    this.selected.clear();
    this.last = null;
    this.editor.root.querySelector(".vg-list")?.scrollTo(0, 0);
  }

  focus() {
    this.editor.root.querySelector(".vg-list").focus({ preventScroll: true });
  }

  // Returns a line as it will be once the edits in the outbox are saved.
  current(line) {
    let now = { ...line, isExample: this.editor.examples.has(line.id) };
    for (const { edit, refusal } of outbox.of(this.editor.view)) {
      const label = edit.use === line.id ? edit.meaning : edit.labels?.[line.id];
      if (label === undefined) continue;
      const placedBy = { [MISPARSED]: "misparse", [NO_LABEL]: "freed" }[label] ?? "line";
      const meaning = placedBy === "line" && label !== NONE_OF_THESE ? label : null;
      const isExample = edit.is_example ?? (now.isExample && meaning !== null);
      now = refusal ? { ...now, isRefused: true } : { ...now, meaning, placedBy, isExample };
    }
    return now;
  }

  // Labels lines with a meaning's id or one of the special labels, and highlights the next line.
  label(label, ids = this.ids) {
    outbox.label(this.editor.edit("label", { labels: Object.fromEntries(ids.map((id) => [id, label])) }));
    ids.forEach((id) => this.missed.delete(id));
    this.editor.isLabelling = true;
    this.selected.clear();
    this.goTo(this.all.findLastIndex((line) => ids.includes(line.id)) + 1);
  }

  unlabel() {
    const own = this.chosen.filter((line) => ["line", "misparse"].includes(this.current(line).placedBy));
    if (own.length) this.label(NO_LABEL, own.map((line) => line.id));
    else this.editor.tell("That line has no label of its own. Press 0 to take it out of its meaning.");
  }

  // Makes each chosen line an example of its meaning, or takes it off the examples if it is one.
  quote() {
    for (const { id, meaning, isExample } of this.chosen.map((line) => this.current(line))) {
      if (meaning) this.quoteOne(id, meaning, !isExample);
      else this.editor.tell("Give the line a meaning first.");
    }
  }

  quoteOne(use, meaning, isExample) {
    this.editor.make("quote", { use, meaning, is_example: isExample }, "An example");
  }

  // Highlights the line at an index. With `selects`, the lines up to it are selected too.
  goTo(place, selects = false) {
    const end = Math.max(0, Math.min(place, this.all.length - 1));
    const between = this.all.slice(Math.min(this.cursor, end), Math.max(this.cursor, end) + 1);
    if (selects) for (const line of between) this.selected.add(line.id);
    this.cursor = end;
    this.editor.scrollNext = "[data-cursor]";
    this.editor.draw();
  }

  toggle(id) {
    if (!this.selected.delete(id)) this.selected.add(id);
    this.editor.draw();
  }

  // Goes to the next page of lines, or with -1 to the previous one.
  turn(step) {
    const { page, pages } = this.editor.view;
    if (page + step >= 1 && page + step <= pages) this.editor.choose({ page: page + step });
  }

  // Returns the function that a key press should run, or a falsy value if the key does nothing.
  action({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
    const { editor, last } = this;
    if (altKey || ctrlKey || metaKey) {
      return !altKey && key === "a" && (() => this.all.forEach((line) => this.selected.add(line.id)));
    }
    // Some keyboards have their digits only with Shift.
    const digit = code.match(/^Digit(\d)$/)?.[1] ?? key;
    const sub = last && editor.idOf(last.digit + key);
    const focus = (selector) => () => editor.root.querySelector(selector).focus();
    const elsewhere = {
      n: () => this.turn(1),
      p: () => this.turn(-1),
      "/": focus("[data-search=pattern]"),
      w: focus("[data-new=name]"),
      ArrowLeft: () => editor.meanings.focus(),
      Escape: () => this.selected.clear(),
    }[key];
    if (elsewhere || !this.all.length) return elsewhere;
    if (sub && /^[a-d]$/.test(key)) return () => this.label(sub, last.ids);
    if (/^[1-9]$/.test(digit)) return () => this.labelByNumber(digit, shiftKey && key !== digit);
    const step = { ArrowDown: 1, ArrowUp: -1, j: 1, k: -1 }[key];
    if (step) return () => this.goTo(this.cursor + step, shiftKey);
    if (key === " ") return () => this.toggle(this.all[this.cursor].id);
    return this.actions[digit]?.[1];
  }

  labelByNumber(digit, areExamples) {
    const id = this.editor.idOf(digit);
    if (this.editor.isRenumbering) return this.ids.forEach((each) => this.missed.add(each));
    if (!id) return this.editor.tell(`There is no meaning ${digit}.`);
    this.last = { digit, ids: this.ids };
    this.label(id);
    for (const use of areExamples ? this.last.ids : []) this.quoteOne(use, id, true);
  }

  draw() {
    const { view } = this.editor;
    const turn = (text, step, disabled) => button(text, () => this.turn(step), { disabled });
    return h("section", { class: "vg-lines", "aria-label": "The lines" },
      this.filters(),
      this.legend(),
      h("div", { class: "vg-list", role: "listbox", tabindex: "0", "aria-label": "Lines", "aria-multiselectable": "true" },
        view.lines.map((line, place) => this.line(this.current(line), place)),
        !view.lines.length && h("p", { key: "none", class: "vg-note" }, view.note ?? "No line is like this.")),
      h("div", { class: "vg-chips" },
        turn("Previous", -1, view.page <= 1),
        quiet(`Page ${figure(view.page)} of ${figure(Math.max(view.pages, 1))}`),
        turn("Next", 1, view.page >= view.pages),
        button("Sort again", () => this.editor.choose(view.choice), { title: "The unsorted and least sure first" }),
        h("details", { class: "vg-keys" },
          h("summary", {}, "Keys"),
          h("dl", {}, KEYS.map(([keys, what]) => [h("dt", {}, keys), h("dd", {}, what)])))));
  }

  filters() {
    const { editor } = this;
    const { choice, meanings, total } = editor.view;
    const narrow = (more) => editor.choose({ ...(editor.asked ?? editor.view.choice), ...this.typed, ...more });
    const select = (title, name, options) => labelled(title, h("select", {
      value: (editor.asked ?? choice)[name] ?? "",
      onchange: ({ target }) => narrow({ [name]: target.value }),
    }, options.map(([value, text]) => h("option", { value }, text))));
    const several = choice.meaning?.includes("|") ? [[choice.meaning, "with its sub-meanings"]] : [];
    const search = (title, name, placeholder) => labelled(title, h("input", {
      value: this.typed[name] ?? (editor.asked ?? choice)[name] ?? "",
      placeholder,
      "data-search": name,
      oninput: ({ target }) => (this.typed[name] = target.value),
      onkeydown: ({ key }) => key === "Enter" && narrow({}),
    }));
    const others = Object.entries(choice).filter(([name]) => !HAS_A_CONTROL.includes(name));
    const isNarrowed = Object.keys(choice).length > 0;
    const gather = () => editor.dialogs.gather({ ...(editor.asked ?? choice), ...this.typed }, "");
    return h("div", {},
      h("div", { class: "vg-row" },
        select("In meaning", "meaning", [["", "any"], ...several, ...meanings.map(({ id }) => [id, editor.nameOf(id)])]),
        select("Placed", "placed_by", PLACED),
        search("With", "pattern", "np:acc=food"),
        search("Text", "text", "any")),
      h("div", { class: "vg-chips" },
        h("b", {}, counted(total, "line")),
        quiet(others.map(([name, value]) => `${name} ${value.replaceAll("|", ", ")}`).join(" · ")),
        button("Make a meaning or a rule of them", gather, { disabled: !total }),
        isNarrowed && button("All lines", () => editor.choose({}))));
  }

  // Describes the buttons above the lines, which do the same as the keys.
  legend() {
    const { editor } = this;
    const key = (name, text, act) => button([h("kbd", {}, name), " ", text], () => {
      act();
      this.focus();
    }, { key: name, disabled: !this.all.length, title: text });
    const keyed = editor.view.meanings.filter(({ id }) => /^\d[a-d]?$/.test(editor.numberOf(id)));
    const label = (id) => {
      this.label(id);
      this.focus();
    };
    return h("div", { class: "vg-chips vg-legend" },
      keyed.map(({ id, title }) => key(editor.numberOf(id), title, () => this.label(id))),
      keyed.length < editor.view.meanings.length &&
        picker("Label as…", editor.view.meanings.map(({ id }) => [id, editor.nameOf(id)]), label, { key: "any" }),
      Object.entries(this.actions).map(([name, [text, act]]) => key(name, text, act)));
  }

  line(line, place) {
    const meaning = line.meaning && this.editor.nameOf(line.meaning);
    const told = {
      line: meaning ?? "none of these",
      rule: `${meaning}, by rule`,
      spread: `${meaning}, ${Math.round(100 * line.confidence)}% sure`,
      draft: `${meaning}, drafted`,
      misparse: "misparsed",
      freed: "label removed",
    }[line.placedBy] ?? "unsorted";
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.target.matches("input")) this.toggle(line.id);
      this.goTo(place, event.shiftKey);
      this.focus();
    };
    const isSelected = this.selected.has(line.id);
    return h("div", {
      class: "vg-editor-line",
      key: line.id,
      role: "option",
      "aria-selected": String(isSelected),
      "data-cursor": place === this.cursor,
      onmousedown: (event) => event.shiftKey && event.preventDefault(),
      onclick,
    },
    h("input", { type: "checkbox", checked: isSelected, tabindex: "-1", "aria-label": "Select" }),
    h("div", {},
      h("span", { html: line.marked, lang: this.editor.view.lang }), " ",
      badge(told, `vg-placed-${line.placedBy ?? "nowhere"}`), " ",
      line.isExample && badge("example", "vg-placed-line"),
      this.missed.has(line.id) && badge("not labelled", "vg-error"),
      line.isRefused && badge("not saved", "vg-error"), " ",
      h("span", { class: "vg-quiet", title: line.schema }, line.citation)));
  }
}
