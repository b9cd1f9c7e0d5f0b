// The editor's left pane: the entry as it will be printed. A click on a meaning opens its form.

// How each arrow key, with Shift, moves a meaning. "in" makes it a sub-meaning of the one above.
const MOVES = { ArrowUp: "up", ArrowDown: "down", ArrowRight: "in", ArrowLeft: "out" };

class Meanings {
  open = null; // the id of the meaning whose fields are shown

  constructor(editor) {
    this.editor = editor;
  }

  draw() {
    const { view } = this.editor;
    // As in print, the idioms that follow all other meanings have a heading of their own.
    const lastPlain = view.meanings.findLastIndex((each) => !each.parent && !each.fields.idiom);
    let above = view.headwords[0];
    const cards = view.meanings.flatMap((meaning, place) => {
      const own = meaning.parent ? above : place > lastPlain ? "Idioms" : view.headwords[+meaning.isMarked];
      const heading = own !== above && h("h2", { class: "vg-heading", key: `of ${meaning.id}` }, own);
      above = own;
      return [heading, this.card(meaning)];
    });
    const options = (values) => values.map(([value, text]) => h("option", { value }, text));
    return h("section", { class: "vg-entry vg-article", "aria-label": "The entry" },
      this.adding(),
      h("datalist", { id: "vg-idioms" }, options(Object.entries(view.idioms))),
      h("datalist", { id: "vg-categories" }, options(view.categories.map((name) => [name]))),
      cards);
  }

  // Describes the form for a new meaning. What is typed in it is kept in the outbox like any other
  // field, but is sent only by Enter or the button.
  adding() {
    const { editor } = this;
    const place = `${editor.view.lang} ${editor.view.verb} new`;
    const typed = () =>
      outbox.changes.findLast((each) => each.field === place && (each.isHeld || each.refusal));
    const input = (name) => h("input", {
      value: typed()?.edit[name] ?? "",
      "data-new": name,
      oninput: ({ target }) => {
        const given = { name: "", meaning: `c${newId().slice(0, 7)}`, ...typed()?.edit, [name]: target.value };
        const edit = { ...given, ...editor.edit("add", { marked: editor.view.isMarked }) };
        if (typed()) outbox.drop(typed());
        outbox.add(edit, `The new meaning “${edit.name}”`, { field: place, isHeld: true });
        editor.draw();
      },
    });
    const onsubmit = (event) => {
      event.preventDefault();
      if (typed()?.refusal) editor.again(typed());
      outbox.release(place);
      editor.focusNext = "[data-new=name]";
      editor.draw();
    };
    return h("form", { class: "vg-row vg-adding", onsubmit },
      labelled("Name of a new meaning", input("name")),
      labelled("Its definition", input("definition"), { "data-wide": true }),
      h("button", {}, "Add meaning"));
  }

  // Describes one meaning: its heading, its printed text and, if it is open, its form.
  card(meaning) {
    const { editor } = this;
    const isOpen = this.open === meaning.id;
    const whole = [meaning, ...editor.view.meanings.filter((each) => each.parent === meaning.id)];
    const uses = whole.reduce((sum, each) => sum + each.count, 0);
    const toggle = () => {
      this.open = isOpen ? null : meaning.id;
      if (!isOpen) editor.focusNext = editor.scrollNext = ".vg-form input";
      editor.draw();
    };
    const title = [`${editor.numberOf(meaning.id) ?? "–"}. `, h("b", { lang: editor.view.lang }, meaning.title)];
    return h("div", { class: "vg-meaning", key: meaning.id, "data-id": meaning.id, "data-sub": !!meaning.parent },
      h("div", { class: "vg-head" },
        button(title, toggle, {
          class: "vg-title",
          "aria-expanded": String(isOpen),
          onkeydown: (event) => this.onKey(event, meaning),
        }),
        meaning.fields.idiom && badge("idiom"),
        !meaning.isOwn && editor.view.status !== "reviewed" && badge("draft", "vg-draft"),
        button(counted(uses, "use"), () => editor.choose({ meaning: whole.map(({ id }) => id).join("|") }),
          { class: "vg-count", title: "Show its lines" })),
      h("div", { class: "vg-printed", html: meaning.printed, onclick: () => isOpen || toggle() }),
      isOpen && h("div", { class: "vg-form" }, new Fields(editor, meaning).draw(), this.tools(meaning)));
  }

  // Describes the buttons that move, merge, split and delete a meaning.
  tools(meaning) {
    const { editor } = this;
    const row = editor.view.meanings.filter((each) => each.parent === meaning.parent);
    const move = (text, how, disabled) => button(text, () => this.arrange(meaning, how), { disabled });
    const others = editor.view.meanings.filter((each) => each !== meaning);
    const merge = (into) => editor.make("merge", { meaning: meaning.id, into }, `Merging “${meaning.title}”`);
    const split = () => {
      editor.choose({ meaning: meaning.id });
      editor.tell("Search or select some of its lines, and make a meaning of them.");
    };
    return h("div", { class: "vg-chips", key: "tools" },
      move("Move up", "up", row[0] === meaning),
      move("Move down", "down", row.at(-1) === meaning),
      meaning.parent ? move("Make it a main meaning", "out") : move("Make it a sub-meaning", "in", row[0] === meaning),
      picker("Merge into…", others.map((each) => [each.id, editor.nameOf(each.id)]), merge),
      button("Split", split),
      button("Delete", () => this.delete(meaning)));
  }

  arrange(meaning, how) {
    this.editor.make("arrange", { meaning: meaning.id, how }, `Moving “${meaning.title}”`);
  }

  delete(meaning) {
    this.editor.make("delete", { meaning: meaning.id }, `Deleting “${meaning.title}”`);
  }

  focus(place = Math.max(0, this.editor.view.meanings.findIndex(({ id }) => id === this.open))) {
    const titles = this.editor.root.querySelectorAll(".vg-title");
    titles[Math.max(0, Math.min(place, titles.length - 1))]?.focus();
  }

  onKey(event, meaning) {
    const place = this.editor.view.meanings.indexOf(meaning);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.shiftKey && MOVES[event.key]) this.arrange(meaning, MOVES[event.key]);
    else if (step) this.focus(place + step);
    else if (event.key === "ArrowRight") this.editor.lines.focus();
    else if (event.key === "Delete" && !event.repeat) {
      this.delete(meaning);
      this.focus(place + 1);
    } else return;
    event.preventDefault();
  }
}
