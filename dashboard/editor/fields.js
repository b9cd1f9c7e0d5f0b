// The form of one meaning. What is typed goes into the outbox, and is saved when its field is left.

// Each of these turns a field's value into the text of its control (`show`), and back (`read`).
const AS_TEXT = { show: (value) => value ?? "", read: (text) => text };
const AS_LIST = { show: (value) => (value ?? []).join(", "), read: (text) => parts(text, ",") };
const AS_LINES = { show: (value) => (value ?? []).join("\n"), read: (text) => parts(text, "\n") };
const AS_ROLES = {
  show: (value) => Object.entries(value ?? {}).map((pair) => pair.join("=")).join(", "),
  read: (text) => Object.fromEntries(parts(text, ",").map((pair) => [...pair.split("="), ""])),
};
// A meaning that has any of these fields gets its wording in the first row, as an idiom does.
const OF_AN_IDIOM = ["variants", "wording"];

function parts(text, separator) {
  return text.split(separator).map((part) => part.trim()).filter(Boolean);
}

class Fields {
  constructor(editor, meaning) {
    this.editor = editor;
    this.meaning = meaning;
  }

  // Returns the name under which the outbox knows one field of this meaning.
  place(field) {
    const { lang, verb } = this.editor.view;
    return `${lang} ${verb} ${this.meaning.id} ${field}`;
  }

  change(field) {
    return outbox.changes.findLast((each) => each.field === this.place(field));
  }

  // Returns a field's latest value: the one in the outbox, or else the one from the server.
  value(field) {
    return this.change(field)?.edit.value ?? this.meaning.fields[field];
  }

  // Records a value that is still being typed. It is not sent until the field is left.
  type(field, value) {
    const edit = this.editor.edit("write", { meaning: this.meaning.id, field, value });
    outbox.type(this.place(field), edit, `The ${field} of “${this.meaning.title}”`);
    this.editor.draw();
  }

  // Records a finished value, which is sent at once.
  set(field, value) {
    this.type(field, value);
    outbox.release(this.place(field));
  }

  // Describes an input for all or part of a field, which calls `onText` at each keystroke. Leaving
  // it saves the field. So does Enter, unless the input holds a list with an item on each line.
  control(field, value, onText, { tag = "input", hasLines = false, ...more } = {}) {
    const save = ({ target }) => {
      target.isBeingTyped = false;
      outbox.release(this.place(field));
      this.editor.draw();
    };
    return h(tag, {
      value,
      "aria-invalid": this.change(field)?.refusal && "true",
      oninput: ({ target }) => {
        target.isBeingTyped = true;
        onText(target.value);
      },
      onblur: save,
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.shiftKey || hasLines) return;
        event.preventDefault();
        save(event);
      },
      ...more,
    });
  }

  // Describes a labelled input for a whole field. `form` is one of the AS_… conversions.
  plain(title, field, form = AS_TEXT, more = {}) {
    const onText = (text) => this.type(field, form.read(text));
    const control = this.control(field, form.show(this.value(field)), onText, more);
    return labelled(title, control, { key: field, "data-wide": more.tag === "textarea" });
  }

  // Returns a copy of a field's list, in which `items` replace the item at the index `place`.
  spliced(field, place, ...items) {
    return (this.value(field) ?? []).toSpliced(place, 1, ...items);
  }

  itemButtons(field, place, what) {
    const items = () => this.value(field);
    const raise = () => this.set(field, items().toSpliced(place - 1, 2, items()[place], items()[place - 1]));
    return [
      button("↑", raise, { "aria-label": `Move ${what} up`, disabled: !place }),
      button("✕", () => this.set(field, this.spliced(field, place)), { "aria-label": `Remove ${what}` }),
    ];
  }

  draw() {
    const { editor, meaning } = this;
    const isIdiom = this.value("idiom") || OF_AN_IDIOM.some((field) => this.value(field)?.length);
    const lines = { tag: "textarea", hasLines: true, rows: 1 };
    const headwords = editor.view.headwords.map((value) => h("option", { value }, value));
    const wording = this.plain(meaning.fields.idiom ? "Wording of the idiom" : "Heading", "wording");
    return [
      h("div", { class: "vg-row" },
        this.plain("Name", "name"),
        this.plain("Definition", "definition", AS_TEXT, { tag: "textarea", rows: 1 }),
        this.plain("Labels", "labels", AS_LIST, { placeholder: "formal, archaic" }),
        isIdiom && wording),
      h("div", {}, (this.value("patterns") ?? []).map((each, place) => this.pattern(each, place))),
      this.newPatterns(),
      h("div", {}, (this.value("examples") ?? []).map((each, place) => this.example(each, place))),
      this.newItem("examples", "Your own example", (text) => ({ text }), "or press e on a line"),
      h("details", {},
        h("summary", {}, "Rules, idiom, links and headword"),
        h("div", { class: "vg-row" },
          this.plain("Rules, one a line", "rules", AS_LINES, { ...lines, placeholder: "np:acc=food" }),
          this.plain("Fixed slots of the idiom", "idiom", AS_TEXT, { list: "vg-idioms" }),
          this.plain("Variants", "variants", AS_LIST, { placeholder: "np:acc=drzemka" }),
          !isIdiom && wording,
          this.plain("Links, one a line", "links", AS_LINES, lines),
          this.plain("Roles in all patterns", "roles", AS_ROLES, { placeholder: "np:nom=Agent" }),
          labelled("Headword", h("select", {
            value: this.value("headword") ?? editor.view.headwords[+meaning.isMarked],
            onchange: ({ target }) => this.set("headword", target.value),
          }, headwords)))),
    ];
  }

  // Describes the empty input under a list. The first keystroke in it adds an item, which `itemOf`
  // makes from the text, and the focus moves to that item.
  newItem(field, title, itemOf, placeholder) {
    const onText = (text) => {
      const place = (this.value(field) ?? []).length;
      this.type(field, this.spliced(field, place, itemOf(text)));
      this.editor.focusNext = `[data-item="${field} ${place}"]`;
    };
    const more = { key: this.value(field)?.length ?? 0, placeholder, onblur: null };
    return labelled(title, this.control(field, "", onText, more), { "data-wide": true });
  }

  // Describes the controls that add a pattern: by typing, from a slot, or from an unfitted schema.
  newPatterns() {
    const add = (slots) => this.set("patterns", [...(this.value("patterns") ?? []), { slots, isMade: true }]);
    const subject = Object.keys(this.editor.view.slots).find((slot) => /^np:(nom|subj)$/.test(slot));
    const unfitted = this.meaning.unfitted.map(({ slots, count }) =>
      button(`+ ${slots} (${figure(count)})`, () => add(slots), { title: "Add this pattern" }));
    return h("div", { class: "vg-row" },
      this.newItem("patterns", "Another pattern", (slots) => ({ slots, isMade: true }), "np:nom np:acc (np:dat)"),
      picker("Begin a pattern with…", this.slots(), (slot) => add([...new Set([subject, slot])].join(" "))),
      unfitted.length > 0 && h("div", { class: "vg-chips" }, quiet("Uses that fit no pattern:"), unfitted));
  }

  slots() {
    return Object.entries(this.editor.view.slots).map(([slot, words]) => [slot, `${words} – ${slot}`]);
  }

  // Describes the controls of the pattern at an index.
  pattern(pattern, place) {
    const { editor, meaning } = this;
    const now = () => this.value("patterns")[place];
    const changed = (values) => this.spliced("patterns", place, { ...now(), ...values });
    // A generated wording is generated again when the slots change. The author's own wording stays.
    const reworded = (values) => {
      const patterns = changed({ ...values, wording: now().isMade ? null : now().wording });
      editor.askWording(meaning.id, patterns[place]);
      return patterns;
    };
    const answer = editor.wordingOf(meaning.id, pattern);
    const positions = pattern.positions ?? answer?.positions ?? [];
    const control = (value, valuesOf, more, how = changed) =>
      this.control("patterns", value, (text) => this.type("patterns", how(valuesOf(text))), more);
    const rearrange = (positions) =>
      this.set("patterns", reworded({ positions, slots: notation(positions) }));
    const bySlot = (name, slot, value) => {
      const { [slot]: _, ...others } = now()[name] ?? {};
      return { [name]: value.length ? { ...others, [slot]: value } : others };
    };
    const open = positions.flatMap(([slots]) => slots).filter((slot) => !/=|^(sie|refl|prt)\b/.test(slot));
    const saved = meaning.fields.patterns.findIndex((each) => each.slots === pattern.slots);
    const number = place + 1;
    return h("fieldset", { class: "vg-form-pattern", key: place, "aria-label": `Pattern ${number}` },
      h("div", { class: "vg-row" },
        labelled("Slots", control(pattern.slots, (slots) => ({ slots, positions: null }),
          { "data-item": `patterns ${place}`, spellcheck: "false" }, reworded), { "data-wide": true }),
        labelled("Wording", control(pattern.wording ?? "", (wording) => ({ wording, isMade: !wording }),
          { placeholder: answer?.wording }), { "data-wide": true }),
        this.itemButtons("patterns", place, `pattern ${number}`)),
      !pattern.wording && h("output", {}, answer?.wording ?? answer?.refusal ?? "…"),
      h("div", { class: "vg-chips" },
        positions.map((_, at) => this.position(positions, at, rearrange)),
        picker("Add a position", this.slots(), (slot) => rearrange([...positions, [[slot], false]]),
          { key: "add", disabled: !positions.length && pattern.slots.trim() !== "_" })),
      h("details", {},
        h("summary", {}, "Roles, preferences and labels"),
        open.map((slot) => h("div", { class: "vg-row", key: slot },
          labelled(`Role of ${slot}`, control(pattern.roles?.[slot] ?? "", (text) => bySlot("roles", slot, text.trim()))),
          labelled(`${slot} selects`, control(AS_LIST.show(pattern.selects?.[slot]),
            (text) => bySlot("selects", slot, AS_LIST.read(text)),
            { list: "vg-categories", placeholder: "categories or words" }, reworded)))),
        labelled("Labels of the pattern",
          control(AS_LIST.show(pattern.labels), (text) => ({ labels: AS_LIST.read(text) })), { key: "labels" })),
      saved >= 0 && this.evidence(meaning.evidence[saved], pattern.wording));
  }

  // Describes the list that changes one position of a pattern. A position is [slots, isOptional],
  // and `rearrange` gets all the positions after the change.
  position(positions, at, rearrange) {
    const [slots, isOptional] = positions[at];
    const become = (...others) => rearrange(positions.toSpliced(at, 1, ...others));
    const options = [
      ["?", isOptional ? "Make it required" : "Make it optional"],
      ...slots.map((slot) => [`-${slot}`, `Remove ${slot}`]),
      ...this.slots().filter(([slot]) => !slots.includes(slot)).map(([slot, text]) => [`+${slot}`, `or ${text}`]),
    ];
    return picker(notation([positions[at]]), options, (picked) => {
      const others = slots.filter((slot) => slot !== picked.slice(1));
      if (picked === "?") become([slots, !isOptional]);
      else if (picked.startsWith("+")) become([[...slots, picked.slice(1)], isOptional]);
      else become(...(others.length ? [[others, isOptional]] : []));
    });
  }

  // Describes a pattern's count and lexical sets, as buttons that show or move their lines.
  evidence({ count, choice, sets }, wording) {
    const { editor, meaning } = this;
    const group = (text, choice, name, canSplit) => h("span", { class: "vg-group" },
      button(text, () => editor.choose(choice), { title: "Show these lines" }),
      canSplit && button("→", () => editor.dialogs.gather(choice, name),
        { "aria-label": `Make a meaning of ${name}`, title: "Make a meaning or a rule of these lines" }));
    return h("div", { class: "vg-chips" },
      count ? group(counted(count, "use"), choice, wording ?? "", count < meaning.count) : quiet("No uses"),
      sets.map((set) => group(`${set.choice.slot}: ${set.text} (${figure(set.count)})`, set.choice, set.text, true)));
  }

  // Describes the controls of an example. A corpus sentence can be shortened, and an author's own
  // sentence can be rewritten.
  example(example, place) {
    const number = place + 1;
    const control = (value, valuesOf, more) => this.control("examples", value, (text) => {
      const now = this.value("examples")[place];
      this.type("examples", this.spliced("examples", place, { ...now, ...valuesOf(text, now) }));
    }, more);
    const words = this.meaning.sentences[example.use];
    const [first, last] = example.keep ?? [1, words?.length];
    const limit = (title, value, end) => labelled(title, control(String(value), (text, now) => {
      const keep = (now.keep ?? [1, words.length]).with(end, Math.trunc(+text) || [1, words.length][end]);
      return { keep: keep[0] === 1 && keep[1] === words.length ? null : keep };
    }, { inputmode: "numeric" }), { class: "vg-field vg-narrow" });
    const sentence = words?.map((word, at) =>
      h("span", { "data-number": at + 1, "data-cut": at + 1 < first || at + 1 > last }, `${word} `));
    return h("fieldset", { class: "vg-row", key: place, "aria-label": `Example ${number}` },
      example.use
        ? h("div", { class: "vg-words" }, sentence ?? quiet("This sentence is in no source any more."))
        : labelled("Example", control(example.text, (text) => ({ text }), { "data-item": `examples ${place}` }),
          { "data-wide": true }),
      words ? [limit("From word", first, 0), limit("To word", last, 1)] : [null, null],
      this.itemButtons("examples", place, `example ${number}`));
  }
}

// Writes positions in slot notation, such as `np:nom (np:acc) {prepnp:o:acc | sentp:wh}`.
function notation(positions) {
  const written = ([slots, isOptional]) => {
    const choice = slots.join(" | ");
    return isOptional ? `(${choice})` : slots.length > 1 ? `{${choice}}` : choice;
  };
  return positions.map(written).join(" ") || "_";
}
