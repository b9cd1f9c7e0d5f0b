// The queue of edits that were made in this browser, and that the server's page does not show yet.
//
// An edit shows at once and waits here for its turn, so that nobody waits for the server. It is
// also kept in localStorage until it is saved, and so outlasts a reload or a closed tab. Edits are
// sent one at a time, in order. A refused edit stays in the queue, with the reason.
//
// An item of the queue is called a change. It has:
//   id, at      its id, and the time at which it was made
//   tab, who    the browser tab and the person that made it
//   edit        the edit itself, as model/curation/edits.py declares it
//   about       the words that name it in a refusal
// It may also have:
//   field       the field that it was typed in, so that more typing there replaces it
//   isHeld      true while it is still being typed, and must not be sent
//   refusal     why it was not saved
//   isConflict  true if it was refused because of somebody else's change
//   saved       the number of its last decision; it is dropped once the page shows that decision
//
// A question is a message that saves no edit, such as the request for a preview.

// The prefix of each change's key in localStorage.
const STORED = "valgraph change ";
// Labels wait this many milliseconds for further labels, so that a run of them is saved together.
const PAUSE_AFTER_LABEL = 900;
// Once this many labels are waiting, they are sent without a pause.
const MOST_LABELS = 25;
// A message is sent again if it has no answer after this many milliseconds.
const ASK_AGAIN = 4000;

function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
}

// Returns the user's name from the cookie, or "" if none has been given.
function ownName() {
  const found = document.cookie.match(/(?:^|; )valgraph_name=([^;]*)/);
  return found ? decodeURIComponent(found[1]).trim() : "";
}

class Outbox {
  tab = newId();
  sent = null; // the change or question that has been sent, and has no answer yet
  question = null; // the question that is waiting to be sent
  post = null; // the function that sends a message to the server; sender.js sets it
  onNews = () => {}; // called after each answer
  undoable = []; // the decisions of each saved edit, the latest last
  told = null; // the message for the bottom of the editor, and the verb that it is about

  constructor() {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(STORED));
    this.changes = names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.at - b.at);
    // Text that was being typed when the page closed is now saved as it stands. A half-typed new
    // meaning is not: it waits until its author adds it.
    for (const each of this.changes) each.isHeld &&= each.edit.kind === "add";
    addEventListener("visibilitychange", () => this.flush(true));
  }

  // Returns the changes to the verb that `view` shows.
  of(view) {
    return this.changes.filter(({ edit }) => edit.lang === view.lang && edit.verb === view.verb);
  }

  // The changes that are ready to be sent, or have been sent and have no answer yet.
  get waiting() {
    return this.changes.filter((each) => !(each.isHeld || each.refusal || each.saved));
  }

  // Says whether a change may still be replaced, since it is neither under way nor saved.
  isOpen(change) {
    return change !== this.sent && !change.saved;
  }

  add(edit, about, more = {}) {
    const at = Math.max(Date.now(), ...this.changes.map((each) => each.at + 1));
    const change = { id: newId(), at, tab: this.tab, who: ownName(), edit, about, ...more };
    this.changes.push(change);
    this.keep(change);
    this.flush();
    return change;
  }

  // Writes a change to localStorage.
  keep(change) {
    localStorage[STORED + change.id] = JSON.stringify(change);
  }

  drop(change) {
    this.changes = this.changes.filter((each) => each !== change);
    localStorage.removeItem(STORED + change.id);
  }

  // Records typing in a field, in place of any unsent change of that field. The edit keeps the
  // `seen` of the first keystroke, so that somebody else's change meanwhile is still a conflict.
  // After a conflict has been shown, it takes the current `seen`.
  type(field, edit, about) {
    const earlier = this.changes.findLast((each) => each.field === field && this.isOpen(each));
    if (earlier) this.drop(earlier);
    const seen = earlier && !earlier.isConflict ? earlier.edit.seen : edit.seen;
    this.add({ ...edit, seen }, about, { field, isHeld: true });
  }

  // Lets what was typed in a field be sent.
  release(field) {
    for (const each of this.changes.filter((each) => each.field === field && each.isHeld)) {
      each.isHeld = false;
      this.keep(each);
    }
    this.flush();
  }

  // Queues labels. They join the last change if that is an unsent set of labels for the same view.
  label(edit) {
    const last = this.changes.at(-1);
    const isSame = ["kind", "lang", "verb", "seen"].every((name) => last?.edit[name] === edit[name]);
    if (isSame && this.isOpen(last) && !last.refusal && last.tab === this.tab) {
      this.drop(last);
      edit = { ...edit, labels: { ...last.edit.labels, ...edit.labels } };
    }
    this.add(edit, "Labels");
  }

  // Queues a refused change again. `fresh` has the fields of its edit that are brought up to date.
  again(change, fresh) {
    this.drop(change);
    this.add({ ...change.edit, ...fresh }, change.about, { field: change.field });
  }

  // Queues a question, in place of any that is still waiting. It is sent only after the waiting
  // edits are saved, and `onAnswer` gets the answer.
  ask(question, onAnswer) {
    this.question = { id: newId(), tab: this.tab, ...question, onAnswer };
    this.flush();
  }

  // Sends the next change or question, unless one is under way. Edits wait until the user has given
  // a name. Labels wait a moment for more labels, unless `atOnce` is true.
  flush(atOnce = false) {
    clearTimeout(this.pause);
    if (this.sent || !this.post) return;
    const [next, ...later] = ownName() ? this.waiting : [];
    const labels = next?.edit.kind === "label" && Object.keys(next.edit.labels).length;
    if (labels && labels < MOST_LABELS && !(atOnce || later.length || this.question)) {
      this.pause = setTimeout(() => this.flush(true), PAUSE_AFTER_LABEL);
    } else if (next?.edit.kind === "review" && this.of(next.edit).some((each) => each.refusal)) {
      this.sent = next;
      this.receive({ id: next.id, refusal: "first save or discard what was refused" });
    } else if ((this.sent = next ?? this.question)) {
      if (!next) this.question = null;
      this.send();
    }
  }

  // Sends the current message, and repeats it until it is answered. That is safe, because the
  // server carries out each id only once.
  send() {
    const { id, tab, who, edit, preview, wording, suggestion } = this.sent;
    this.post?.({ id, tab, who: who || ownName() || "?", edit, preview, wording, suggestion, at: Date.now() });
    clearTimeout(this.reminder);
    this.reminder = setTimeout(() => this.sent && this.send(), ASK_AGAIN);
  }

  receive(answer) {
    const change = this.sent;
    if (!change || answer?.id !== change.id) return;
    this.sent = null;
    if (change.onAnswer) change.onAnswer(answer);
    else if (answer.refusal) this.refuse(change, answer);
    else this.confirm(change, answer);
    this.flush();
    this.onNews(change);
  }

  // Records the server's refusal of a change. Of several labels, only those of the conflicting
  // `uses` are refused, and the others are queued again.
  refuse(change, { refusal, isConflict, uses }) {
    if (uses && change.edit.labels) {
      const those = (clash) =>
        Object.entries(change.edit.labels).filter(([use]) => uses.includes(use) === clash);
      if (those(false).length) {
        const edit = { ...change.edit, labels: Object.fromEntries(those(false)) };
        const rest = { ...change, id: newId(), edit };
        this.changes.splice(this.changes.indexOf(change) + 1, 0, rest);
        this.keep(rest);
      }
      change.edit = { ...change.edit, labels: Object.fromEntries(those(true)) };
    }
    const isRetyped = this.changes.some((each) => each.at > change.at && each.field === change.field);
    if (change.field && isRetyped && change.edit.kind === "write") this.drop(change);
    else this.keep(Object.assign(change, { refusal, isConflict }));
  }

  // Records that the server has saved a change, and remembers its decisions for Undo.
  confirm(change, { decisions, told }) {
    const { lang, verb, kind } = change.edit;
    this.told = { lang, verb, text: told.join("\n") };
    localStorage.removeItem(STORED + change.id);
    if (!decisions.length) return this.drop(change);
    change.saved = decisions.at(-1);
    if (kind === "undo") {
      this.undoable = this.undoable.filter((each) => each.decisions !== change.edit.decisions);
    } else this.undoable.push({ lang, verb, decisions });
  }
}

// Both components include this file, and they share one outbox through `window`.
const outbox = (window.valgraphOutbox ??= new Outbox());
