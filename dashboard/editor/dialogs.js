// The editor's dialogs. They ask for the user's name, for what should become of some lines, and
// for consent before lines are sent to a language model.

const LONGEST_NAME = 100;

class Dialogs {
  shown = null; // the open dialog: the texts {title, action}, the functions {body, submit, isReady}
  values = {}; // what has been entered in it

  constructor(editor) {
    this.editor = editor;
  }

  show(dialog, values = {}) {
    this.shown = dialog;
    this.values = values;
    this.editor.draw();
  }

  close() {
    this.shown = null;
    this.editor.root.querySelector("dialog")?.close();
    this.editor.lines.focus();
    this.editor.draw();
  }

  input(title, name, more = {}) {
    const oninput = ({ target }) => (this.values[name] = target.value);
    return labelled(title, h("input", { value: this.values[name] ?? "", oninput, ...more }), { key: name });
  }

  draw() {
    if (!this.shown) return null;
    const { title, action, body, submit, isReady = () => true } = this.shown;
    const onsubmit = (event) => {
      event.preventDefault();
      submit(this.values);
      this.close();
    };
    return h("dialog", { key: title, "aria-label": title, oncancel: () => this.close() },
      h("form", { onsubmit },
        h("h2", { class: "vg-heading" }, title),
        h("div", {}, body()),
        h("div", { class: "vg-chips" }, h("button", { class: "vg-primary", disabled: !isReady() }, action), button("Cancel", () => this.close()))));
  }

  // Asks for the user's name, and keeps it in a cookie for a year.
  name() {
    this.show({
      title: "Who is writing?",
      action: "Continue",
      body: () => [
        this.input("Your name", "name", { required: true, pattern: ".*\\S.*", maxlength: LONGEST_NAME }),
        quiet("Your changes will carry it. This browser remembers it."),
      ],
      submit: ({ name }) => {
        const kept = "max-age=31536000; path=/; samesite=strict";
        document.cookie = `valgraph_name=${encodeURIComponent(name.trim())}; ${kept}`;
        outbox.flush();
      },
    }, { name: ownName() });
  }

  // Asks which meaning should get the lines that the filters in `choice` select, and previews how
  // many uses would move. `name` is the proposed name for a new meaning.
  gather(choice, name) {
    const { editor } = this;
    const values = { name, target: "", id: `c${newId().slice(0, 7)}` };
    const given = (name) => ({
      headword: editor.view.headword,
      choice: Object.fromEntries(Object.entries(choice).filter(([, value]) => value)),
      meaning: values.target || values.id,
      name: values.target ? null : name,
      definition: values.definition ?? "",
    });
    const preview = () => {
      values.answer = null;
      outbox.ask({ preview: editor.edit("gather", given("the new meaning")) }, (answer) => (values.answer = answer));
      editor.draw();
    };
    const onchange = ({ target }) => {
      values.target = target.value;
      preview();
    };
    // A lexical set is seldom all of one meaning, so its words can be changed first.
    const words = choice.filler && labelled(`Words in ${choice.slot ?? "any slot"}`, h("textarea", {
      onchange: preview,
      oninput: ({ target }) => (choice = { ...choice, filler: parts(target.value, ",").join("|") || "?" }),
    }, choice.filler.replaceAll("|", ", ")), { key: "words" });
    const options = () => [["", "A new meaning"], ...editor.view.meanings.map(({ id }) => [id, editor.nameOf(id)])];
    const told = () => {
      const { refusal, told } = values.answer ?? { told: ["Counting what would move…"] };
      const moves = told?.filter((text) => text.startsWith("moved"));
      return refusal ?? (moves.length ? moves.map((text) => text.replace("moved", "This would move")).join("\n") : told.join("\n"));
    };
    this.show({
      title: "Give these lines a meaning",
      action: "Move them",
      body: () => [
        !values.target && this.input("Name", "name", { required: true, autofocus: true, onfocus: ({ target }) => target.select() }),
        !values.target && this.input("Definition", "definition"),
        labelled("They go to", h("select", { value: values.target, onchange },
          options().map(([value, text]) => h("option", { value }, text))), { key: "target" }),
        words,
        h("p", { class: "vg-note", role: "status", key: "preview" }, told()),
      ],
      submit: () => {
        editor.lines.selected.clear();
        editor.make("gather", given(values.name), `Moving lines to “${values.target ? editor.nameOf(values.target) : values.name}”`);
      },
    }, values);
    preview();
  }

  // Shows what would be sent to the language model, and sends it if the user agrees.
  suggest() {
    const { editor } = this;
    const { lang, verb, model, status } = editor.view;
    if (!model) {
      return editor.tell("To have a language model suggest entries, start the dashboard with --model NAME --url URL.");
    }
    const values = {};
    const what = {
      draft: "Its answer takes the place of the draft.",
      suggested: "It labels further lines, and adds the meanings that they need.",
    }[status] ?? "It only labels unsorted lines with your meanings, and lists those that seem to be missing.";
    const told = () => values.answer?.refusal ?? values.answer?.told.join("\n") ?? "Choosing the lines…";
    this.show({
      title: `Ask ${model}`,
      action: "Send the lines",
      isReady: () => values.answer && !values.answer.refusal && !values.answer.hasNoLines,
      body: () => [h("p", {}, `${what} Undo takes it back.`), h("p", { class: "vg-note", role: "status" }, told())],
      submit: () => editor.suggest(),
    }, values);
    outbox.ask({ suggestion: { lang, verb, step: "announce" } }, (answer) => (values.answer = answer));
  }

  // Asks which noun of a line is the fixed word of a new idiom.
  idiom(line) {
    if (!line.idioms.length) return this.editor.tell("This line has no noun that could be fixed.");
    const options = line.idioms.map((value) => h("option", { value }, value));
    const onchange = ({ target }) => (this.values.idiom = target.value);
    this.show({
      title: "Make an idiom of this line",
      action: "Add the idiom",
      body: () => [
        h("p", { html: line.marked }),
        labelled("Its fixed word", h("select", { onchange, value: this.values.idiom }, options)),
      ],
      submit: ({ idiom }) => this.editor.make("fix", { idiom }, `The idiom ${idiom}`),
    }, { idiom: line.idioms[0] });
  }

  // Asks for the right verb or schema of lines that the parser misread. `uses` are their ids.
  move(uses) {
    this.show({
      title: `Move ${counted(uses.length, "line")} that the parser misread`,
      action: "Move them",
      body: () => [
        this.input("Their right verb", "to_verb", { placeholder: "the same" }),
        this.input("Their right schema", "to_schema", { placeholder: "the same" }),
      ],
      submit: (values) => {
        this.editor.lines.selected.clear();
        this.editor.make("move", { uses, ...values }, `Moving lines to ${Object.values(values).join(" ")}`);
      },
    });
  }
}
