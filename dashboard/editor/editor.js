// The editor of one verb. It draws the page from two things: `view`, the data that the server last
// sent (see screens/editor_page.py), and the outbox, which has the edits that were made since.

// The kinds of edit after which the meanings may have other numbers.
const RENUMBERING = ["add", "arrange", "merge", "delete", "gather", "fix", "undo"];

class Editor {
  numbers = new Map(); // the number that is shown for each meaning, by its id
  wordings = new Map(); // the server's wordings of the patterns that have been typed
  isLabelling = false; // while this is true, the meanings keep their numbers
  asked = null; // the choice of lines that the server has been asked for

  constructor(root) {
    this.root = root;
    this.meanings = new Meanings(this);
    this.lines = new Lines(this);
    this.dialogs = new Dialogs(this);
    // Drop the second click of a double click on a button, since it would hit whatever the first
    // has moved into that place. Drop every click while the Verb field has another verb.
    root.addEventListener("click", (click) => {
      if (this.isVerbShown && !(click.detail > 1 && click.target.closest("button"))) return;
      click.stopPropagation();
      click.preventDefault();
    }, true);
  }

  // Takes a new `view` from the server, and drops the saved changes that it already includes.
  // `trigger` sends an event to the page's Python code.
  show(view, trigger) {
    const before = this.view;
    const sameAs = (read) => before && JSON.stringify(read(before)) === JSON.stringify(read(view));
    const isSameList = sameAs(({ choice, page }) => [choice, page]) && !this.asked;
    const shown = outbox.of(view).filter((each) => each.saved <= view.seen);
    shown.forEach((each) => outbox.drop(each));
    Object.assign(this, { view, trigger, asked: null });
    this.examples = new Set(view.meanings.flatMap((each) => Object.keys(each.sentences)));
    if (!isSameList) this.lines.restart();
    // While somebody is labelling, each digit must keep its meaning. So the numbers stay, unless
    // the list of lines is another, or the user's own edit has changed the meanings.
    if (!(isSameList && this.isLabelling) || shown.some(({ edit }) => RENUMBERING.includes(edit.kind))) {
      this.numbers = new Map(view.meanings.map(({ id, number }) => [id, number]));
      this.isLabelling = false;
    }
    if (!before && this.isVerbShown) this.focusNext = ".vg-list";
    this.draw();
  }

  // Whether the Verb field still has this editor's verb. If it has another, a click or a key is not
  // meant for this editor.
  get isVerbShown() {
    return document.querySelector(".st-key-verb input")?.value.trim() === this.view.typed;
  }

  // Whether an edit that may renumber the meanings has been made, and is not yet in the view.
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

  // Returns an edit of this verb. Every edit is built here, so that it carries `seen`, the number
  // of the last decision that its author has seen.
  edit(kind, given) {
    const { lang, verb, seen } = this.view;
    return { kind, lang, verb, seen, ...given };
  }

  // Builds an edit and queues it. `about` names it in a refusal.
  make(kind, given, about) {
    outbox.add(this.edit(kind, given), about);
    this.isLabelling &&= kind === "quote";
    this.draw();
  }

  // Queues a refused change again, now based on what the page shows.
  again(change) {
    const fresh = this.edit(change.edit.kind, change.edit.kind === "review" && { uses: this.view.uses });
    outbox.again(change, fresh);
    this.draw();
  }

  // Asks the server for other lines. `choice` has either filters or a `page` number.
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

  // Shows a message at the bottom of the editor.
  tell(text) {
    outbox.told = { lang: this.view.lang, verb: this.view.verb, text };
    this.draw();
  }

  wordingOf(meaning, { slots, selects }) {
    return this.wordings.get(JSON.stringify([meaning, slots, selects]));
  }

  // Asks the server how a pattern would be worded. `wordingOf` then returns the answer.
  askWording(meaning, { slots, selects }) {
    const { lang, verb } = this.view;
    const keep = (answer) => this.wordings.set(JSON.stringify([meaning, slots, selects]), answer);
    outbox.ask({ wording: { lang, verb, meaning, pattern: { slots, selects } } }, keep);
  }

  // Sends the verb's lines to the language model, and asks every second whether it has answered.
  // The page goes on working meanwhile. Another question may replace this one in the outbox, which
  // is another reason to repeat it.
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

  // Handles an answer from the server. After the last of a run of edits, it asks for a new view.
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
    // Keys that are pressed while other lines are being fetched were not meant for the old lines.
    if (this.asked && !["/", "w"].includes(key)) return;
    action();
    this.draw();
  }

  // Schedules one redrawing of the editor, however often it is called before that happens.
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

  // After a redrawing, focuses the element that `focusNext` selects, or else the one that had the
  // focus. It also scrolls to `scrollNext`, and opens a new dialog.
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

  // Describes the header: the verb, its status, the buttons and links, and how much is sorted.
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

  // Describes a box for each refused change, in which it can be applied again or discarded.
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

  // Describes the footer: whether all is saved, any labels that were missed, the latest message,
  // and Undo.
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
    const { missed } = this.lines;
    const dismiss = () => {
      missed.clear();
      this.draw();
    };
    return h("footer", { class: "vg-chips", "data-settled": isSettled },
      h("b", { role: "status" }, state),
      missed.size > 0 && h("span", { class: "vg-error" },
        `${counted(missed.size, "line")} not labelled, since the meanings were getting new numbers. `,
        button("Dismiss", dismiss)),
      h("span", { class: "vg-told" }, isOwn(outbox.told) ? outbox.told.text : ""),
      button("Undo", undo, { disabled: !last || unsaved > 0 }));
  }
}

// Returns in words what an edit would have saved, so that a refusal never hides what was typed.
function typedIn(edit, nameOf) {
  const words = (value) =>
    value && typeof value === "object" ? value.slots ?? value.text ?? value.use ?? Object.values(value).map(words).join("; ") : value;
  if (edit.labels) {
    const names = new Set(Object.values(edit.labels).map((id) => (/^\w/.test(id) ? nameOf(id) : id || "no label")));
    return `${counted(Object.keys(edit.labels).length, "line")} as ${[...names].join(", ")}`;
  }
  return words(edit.value ?? edit.definition ?? "");
}

// Streamlit calls this with each new view. Another verb gets a new Editor.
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
