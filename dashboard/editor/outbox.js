// The edits that have been made in this browser, and are not yet on the page that the server draws.
//
// An edit shows at once and waits here for its turn, so that nobody waits for the server. It is also
// kept in the browser's storage until it is saved, and so outlasts a reload or a closed tab. Edits
// are sent one at a time, in order. One that is refused stays, with the reason.
//
// A change is {id, at, tab, who, edit, about}, and perhaps:
//   field     which field it was typed in, so that more typing there replaces it
//   isHeld    it is still being typed
//   refusal   why it was not saved
//   saved     the number of its last decision; it goes once the page shows that

const STORED = "valgraph change ";
const PAUSE_AFTER_LABEL = 900; // milliseconds; labels that follow each other are saved together
const MOST_LABELS = 25;
const ASK_AGAIN = 4000;

function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
}

function ownName() {
  const found = document.cookie.match(/(?:^|; )valgraph_name=([^;]*)/);
  return found ? decodeURIComponent(found[1]).trim() : "";
}

class Outbox {
  tab = newId();
  sent = null; // the change or question that the server has
  question = null;
  post = null; // the sender's way to the server
  onNews = () => {};
  undoable = [];
  told = null;

  constructor() {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(STORED));
    this.changes = names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.at - b.at);
    // What was being typed is saved as it stands, but only its author adds a new meaning.
    for (const each of this.changes) each.isHeld &&= each.edit.kind === "add";
    addEventListener("visibilitychange", () => this.flush(true));
  }

  of(view) {
    return this.changes.filter(({ edit }) => edit.lang === view.lang && edit.verb === view.verb);
  }

  get waiting() {
    return this.changes.filter((each) => !(each.isHeld || each.refusal || each.saved));
  }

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

  keep(change) {
    localStorage[STORED + change.id] = JSON.stringify(change);
  }

  drop(change) {
    this.changes = this.changes.filter((each) => each !== change);
    localStorage.removeItem(STORED + change.id);
  }

  // Typing goes on from what was seen at its first key, or else from the refusal that was shown.
  type(field, edit, about) {
    const earlier = this.changes.findLast((each) => each.field === field && this.isOpen(each));
    if (earlier) this.drop(earlier);
    const seen = earlier && !earlier.isConflict ? earlier.edit.seen : edit.seen;
    this.add({ ...edit, seen }, about, { field, isHeld: true });
  }

  release(field) {
    for (const each of this.changes.filter((each) => each.field === field && each.isHeld)) {
      each.isHeld = false;
      this.keep(each);
    }
    this.flush();
  }

  label(edit) {
    const last = this.changes.at(-1);
    const isSame = ["kind", "lang", "verb", "seen"].every((name) => last?.edit[name] === edit[name]);
    if (isSame && this.isOpen(last) && !last.refusal && last.tab === this.tab) {
      this.drop(last);
      edit = { ...edit, labels: { ...last.edit.labels, ...edit.labels } };
    }
    this.add(edit, "Labels");
  }

  again(change, fresh) {
    this.drop(change);
    this.add({ ...change.edit, ...fresh }, change.about, { field: change.field });
  }

  // Only the latest question is asked, and only when all that came before it is saved.
  ask(question, onAnswer) {
    this.question = { id: newId(), tab: this.tab, ...question, onAnswer };
    this.flush();
  }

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

  // The server answers each id once, so a message that may have been lost can safely go again.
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

  // Of several labels, only those that clash are refused. The others go again by themselves.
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

const outbox = (window.valgraphOutbox ??= new Outbox());
