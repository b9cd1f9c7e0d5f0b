// The editor of one verb. `view` is what the server last drew, and the outbox has what came since.

const RENUMBERING = ["add", "arrange", "merge", "delete", "gather", "fix", "undo"];

class Editor {
  numbers = new Map(); // of each meaning, by its id
  wordings = new Map();
  isLabelling = false;
  asked = null; // the choice of lines that the server has been asked for

  constructor(root) {
    this.root = root;
    this.meanings = new Meanings(this);
    this.lines = new Lines(this);
    this.dialogs = new Dialogs(this);
    // The second click of a double one would hit whatever the first has moved into its place.
    root.addEventListener("click", (click) => {
      if (this.isVerbShown && !(click.detail > 1 && click.target.closest("button"))) return;
      click.stopPropagation();
      click.preventDefault();
    }, true);
  }

  show(view, trigger) {
    const before = this.view;
    const sameAs = (read) => before && JSON.stringify(read(before)) === JSON.stringify(read(view));
    const isSameList = sameAs(({ choice, page }) => [choice, page]) && !this.asked;
    const shown = outbox.of(view).filter((each) => each.saved <= view.seen);
    shown.forEach((each) => outbox.drop(each));
    Object.assign(this, { view, trigger, asked: null });
    this.examples = new Set(view.meanings.flatMap((each) => Object.keys(each.sentences)));
    if (!isSameList) this.lines.restart();
    // A digit must not come to mean something else under the fingers of somebody who is labelling.
    if (!(isSameList && this.isLabelling) || shown.some(({ edit }) => RENUMBERING.includes(edit.kind))) {
      this.numbers = new Map(view.meanings.map(({ id, number }) => [id, number]));
      this.isLabelling = false;
    }
    if (!before && this.isVerbShown) this.focusNext = ".vg-list";
    this.draw();
  }

  // Not so while another verb is in the Verb field: a click or a key is then not meant for this one.
  get isVerbShown() {
    return document.querySelector(".st-key-verb input")?.value.trim() === this.view.typed;
  }

  get isRenumbering() {
    const isDue = (each) => RENUMBERING.includes(each.edit.kind) && !each.isHeld && !each.refusal;
    return outbox.of(this.view).some(isDue);
  }

  numberOf(id) {
    return this.numbers.get(id);
  }

  idOf(number) {
    return this.view.meanings.find(({ id }) => this.numberOf(id) === number)?.id;
  }

  nameOf(id) {
    const title = this.view.meanings.find((each) => each.id === id)?.title ?? "a meaning that is gone";
    return this.numberOf(id) ? `${this.numberOf(id)}. ${title}` : title;
  }

  // Every edit is made here, and so carries the last decision that its author has seen.
  edit(kind, given) {
    const { lang, verb, seen } = this.view;
    return { kind, lang, verb, seen, ...given };
  }

  make(kind, given, about) {
    outbox.add(this.edit(kind, given), about);
    this.isLabelling &&= kind === "quote";
    this.draw();
  }

  again(change) {
    const fresh = this.edit(change.edit.kind, change.edit.kind === "review" && { uses: this.view.uses });
    outbox.again(change, fresh);
    this.draw();
  }

  choose(choice) {
    this.asked = choice.page ? this.view.choice : choice;
    this.lines.typed = {};
    this.trigger("choose", { ...choice, at: Date.now() });
    this.focusNext = ".vg-list";
    this.draw();
  }

  refresh() {
    this.trigger("refresh", Date.now());
  }

  tell(text) {
    outbox.told = { lang: this.view.lang, verb: this.view.verb, text };
    this.draw();
  }

  wordingOf(meaning, { slots, selects }) {
    return this.wordings.get(JSON.stringify([meaning, slots, selects]));
  }

  askWording(meaning, { slots, selects }) {
    const { lang, verb } = this.view;
    const keep = (answer) => this.wordings.set(JSON.stringify([meaning, slots, selects]), answer);
    outbox.ask({ wording: { lang, verb, meaning, pattern: { slots, selects } } }, keep);
  }

  // The page goes on working meanwhile. Another question may take this one's turn, so it is repeated.
  suggest() {
    const { lang, verb } = this.view;
    const onAnswer = ({ isRunning, refusal, told, decisions }) => {
      step = "wait";
      if (isRunning || !this.isSuggesting) return;
      clearInterval(asking);
      this.isSuggesting = false;
      if (decisions?.length) outbox.undoable.push({ lang, verb, decisions });
      this.suggested = refusal ?? told.join("\n");
      this.isLabelling = false;
      if (this.root.isConnected) this.choose({});
    };
    let step = "send";
    const ask = () => outbox.question || outbox.sent || outbox.ask({ suggestion: { lang, verb, step } }, onAnswer);
    const asking = setInterval(ask, 1000);
    this.isSuggesting = true;
    ask();
  }

  onNews(change) {
    if (change.edit && !outbox.sent?.edit) this.refresh();
    this.draw();
  }

  onKey(event) {
    const { target, key } = event;
    const isInside = this.root.contains(target);
    if (!this.root.isConnected || this.dialogs.shown || !this.isVerbShown) return;
    if (!isInside && target.closest("input, textarea, button, a, summary, [role=dialog]")) return;
    const isTyping = target.matches("input, textarea, select, .vg-title");
    const isPressing = key === " " && target.matches("button, summary");
    if (isTyping && key === "Escape") return this.lines.focus();
    const action = !isTyping && !isPressing && this.lines.action(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation(); // Streamlit has keys of its own
    // Keys that are pressed while other lines are on their way were not meant for these.
    if (this.asked && !["/", "w"].includes(key)) return;
    action();
    this.draw();
  }

  draw() {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(() => {
      if (!ownName() && outbox.waiting.length && !this.dialogs.shown && !this.hasAskedName) {
        this.hasAskedName = true;
        this.dialogs.name();
      }
      this.isDue = false;
      const focused = document.activeElement;
      patch(this.root, [
        this.head(),
        this.refusals(),
        h("div", { class: "vg-panes", "aria-busy": String(!!this.asked) }, this.meanings.draw(), this.lines.draw()),
        this.outcome(),
        this.dialogs.draw(),
      ]);
      this.restoreFocus(focused);
      const page = this.root.closest("[data-testid=stMainBlockContainer]");
      const above = this.root.querySelector(".vg-panes").getBoundingClientRect().top - page?.getBoundingClientRect().top;
      this.root.style.setProperty("--above", `${above}px`);
    });
  }

  restoreFocus(focused) {
    const next = this.focusNext && this.root.querySelector(this.focusNext);
    if (next) {
      next.focus({ preventScroll: true });
      next.setSelectionRange?.(next.value.length, next.value.length);
    } else if (!focused.isConnected) this.lines.focus();
    else if (focused !== document.activeElement) focused.focus();
    if (this.scrollNext) this.root.querySelector(this.scrollNext)?.scrollIntoView({ block: "nearest" });
    this.focusNext = this.scrollNext = null;
    const dialog = this.root.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
  }

  head() {
    const { view } = this;
    const link = (text, href) => h("a", { href }, text);
    const isBusy = outbox.of(view).some(({ edit }) => edit.kind === "review");
    const isDone = view.status === "reviewed" && !view.news.length && !outbox.of(view).length;
    const review = () => this.make("review", { uses: view.uses }, "The review");
    const spreads = outbox.of(view).findLast((each) => each.edit.kind === "spread" && !each.refusal);
    const spread = ({ target }) => this.make("spread", { is_on: target.checked }, "Spreading");
    const parts = Object.entries(view.progress);
    const total = parts.reduce((sum, [, count]) => sum + count, 0);
    const share = (count) => `${total ? Math.floor((100 * count) / total) : 0}%`;
    const { unsorted, drafted } = view.progress;
    const sorted = `${share(total - unsorted)} sorted${drafted ? `, ${share(drafted)} only by the draft` : ""}`;
    return h("header", {},
      h("div", { class: "vg-chips" },
        h("h1", { class: "vg-heading", lang: view.lang }, view.verb),
        badge(view.signed, view.status === "reviewed" ? "vg-placed-line" : "vg-draft"),
        h("span", { class: "vg-chips vg-tools" },
          button("Mark as reviewed", review, { class: "vg-primary", disabled: isBusy || isDone }),
          button(this.isSuggesting ? "Waiting for the model…" : "Suggest", () => this.dialogs.suggest(),
            { disabled: this.isSuggesting }),
          view.next && link(`Next on the worklist: ${view.next.verb}`, view.next.address),
          link("Entry", view.addresses.entry),
          link("History", view.addresses.history),
          link("Export the reviewed entries", view.addresses.export),
          button(ownName() ? `Writing as ${ownName()}` : "Give your name", () => this.dialogs.name(),
            { class: "vg-count", title: "Change the name" }))),
      h("div", { class: "vg-chips vg-tools" },
        h("span", { class: "vg-progress" }, parts.map(([, count]) => h("span", { style: `flex: ${count}` }))),
        h("span", {}, sorted),
        quiet(parts.map(([name, count]) => `${figure(count)} ${name}`).join(" · ")),
        h("label", { title: "Unlabelled lines follow the labelled ones that they are clearly like" },
          h("input", { type: "checkbox", checked: spreads?.edit.is_on ?? view.spread, onchange: spread }),
          " Spread the labels")),
      view.news.length > 0 && h("div", { class: "vg-note" }, `Changed since the last revision: ${view.news.join("; ")}`),
      this.suggested && h("div", { class: "vg-note vg-refusals", role: "status" },
        `${this.suggested}\n`, button("Dismiss", () => {
          this.suggested = null;
          this.draw();
        })),
      h("div", {}, view.comments.map((text) => h("div", { class: "vg-note" }, text))));
  }

  refusals() {
    const refused = outbox.changes.filter((each) => each.refusal);
    return h("div", { class: "vg-refusals" }, refused.map((change) => {
      const { lang, verb } = change.edit;
      const isHere = lang === this.view.lang && verb === this.view.verb;
      const typed = typedIn(change.edit, (id) => this.nameOf(id));
      const discard = () => {
        outbox.drop(change);
        this.draw();
      };
      const isFresh = !outbox.waiting.length;
      return h("div", { class: "vg-note vg-error", role: "alert", key: change.id },
        `${change.about}${isHere ? "" : ` of ${verb}`}: ${change.refusal}.`,
        isHere && typed && h("div", {}, `Yours: ${typed}`),
        h("div", { class: "vg-chips" },
          isHere
            ? button("Apply it again", () => this.again(change), { disabled: !isFresh })
            : h("a", { href: `./editor?${new URLSearchParams({ lang, verb })}` }, `Open ${verb}`),
          button("Discard", discard)));
    }));
  }

  outcome() {
    const { lang, verb } = this.view;
    const isOwn = (each) => each?.lang === lang && each.verb === verb;
    const unsaved = outbox.waiting.length;
    const last = outbox.undoable.findLast(isOwn);
    const undo = () => this.make("undo", { decisions: last.decisions }, "Undo");
    const isTyping = outbox.of(this.view).some((each) => each.isHeld && each.edit.kind === "write");
    const isRefused = outbox.of(this.view).some((each) => each.refusal);
    const state = unsaved
      ? (ownName() ? "Saving…" : "Give your name to save")
      : isTyping ? "Typing…" : isRefused ? "Not all is saved" : "All saved";
    const isSettled = outbox.of(this.view).every((each) => each.refusal || each.isHeld) && !this.asked;
    return h("footer", { class: "vg-chips", "data-settled": isSettled },
      h("b", { role: "status" }, state),
      h("span", { class: "vg-told" }, isOwn(outbox.told) ? outbox.told.text : ""),
      button("Undo", undo, { disabled: !last || unsaved > 0 }));
  }
}

// What an edit would have saved, in words, so that a refusal never hides what was typed.
function typedIn(edit, nameOf) {
  const words = (value) =>
    value && typeof value === "object" ? value.slots ?? value.text ?? value.use ?? Object.values(value).map(words).join("; ") : value;
  if (edit.labels) {
    const names = new Set(Object.values(edit.labels).map((id) => (/^\w/.test(id) ? nameOf(id) : id || "no label")));
    return `${counted(Object.keys(edit.labels).length, "line")} as ${[...names].join(", ")}`;
  }
  return words(edit.value ?? edit.definition ?? "");
}

export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".vg-editor");
  if (root?.editor.view.verb !== data.verb || root.editor.view.lang !== data.lang) {
    document.activeElement.closest(".vg-editor :focus")?.blur();
    root?.remove();
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "vg-editor";
    root.editor = new Editor(root);
  }
  const editor = (outbox.editor = root.editor);
  outbox.onNews = (change) => root.isConnected && editor.onNews(change);
  if (!outbox.isListening) {
    outbox.isListening = true;
    addEventListener("keydown", (event) => outbox.editor.onKey(event), true);
    // What others have saved meanwhile shows when somebody comes back to this tab.
    addEventListener("visibilitychange", () => {
      if (!document.hidden && outbox.editor.root.isConnected) outbox.editor.refresh();
    });
  }
  editor.show(data, setTriggerValue);
}
