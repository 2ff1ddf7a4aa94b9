import { Store } from "../../canvas/store";
import { RequestError } from "../api";
import type { Keeping, Saving, SavingState } from "../saving";
import { type Editable, type Files, filesOf, sameFiles } from "./files";
import type { Merging } from "./merging";
import { words } from "./messages";
import { fetchAncestor, type KeptDraft, putDraft, type Stamp, type Unsaved } from "./server";
import { Shelf, type Shelved } from "./shelf";

const pause = 1000;
const longestWait = 5000;
const retryAfter = 4000;

interface State {
  /** When the draft that this page began from was last edited. */
  restored?: string;
  /** Another tab's draft, which conflicts with this one. */
  rival?: KeptDraft;
}

/** Keeps unsaved work on the server, and in the browser until the server has it. */
export class Drafts {
  readonly store = new Store<State>({});
  private readonly user: string;
  private subject: string;
  /** The server's draft as this tab last knew it. It is set as soon as the server may have one. */
  private known?: { stamp?: Stamp; files?: Files };
  /** The tab whose shelved draft this one took over. What it sent last is older than what it shelved. */
  private predecessor?: string;
  /** What discarding goes back to. */
  private clean: Pick<SavingState, "base" | "saved">;
  private timer?: ReturnType<typeof setTimeout>;
  /** When the oldest edit that is yet to be sent was made. */
  private behindSince?: number;
  private queue = Promise.resolve();
  /** Tells this browser's other tabs of a draft that was removed. */
  private readonly removals = new BroadcastChannel("removed-drafts");

  constructor(
    private readonly editable: Editable,
    private readonly saving: Saving,
    private readonly merging: Merging,
    { user, subject, draft }: Unsaved,
  ) {
    this.user = user;
    this.subject = subject;
    this.clean = saving.store.state;
    this.restore(draft, this.shelf.newest());
    editable.watch(() => this.changed());
    let { base } = saving.store.state;
    saving.store.subscribe(() => {
      if (base === saving.store.state.base) return;
      base = saving.store.state.base;
      this.changed();
    });
    addEventListener("online", () => this.syncIfBehind());
    // Another window may have removed the draft that this one still needs. Another browser cannot say so.
    this.removals.onmessage = ({ data }) => data === this.subject && this.keepAgain();
    addEventListener("focus", () => this.keepAgain());
    addEventListener("pagehide", () => this.shelve());
    document.addEventListener("visibilitychange", () => this.syncIfBehind());
  }

  private get shelf(): Shelf {
    return new Shelf(this.user, this.subject);
  }

  /** Whether leaving now could lose anything. */
  atRisk(): boolean {
    this.saving.work.flush?.();
    const { keeping } = this.saving.store.state;
    if (!this.saving.dirty || keeping === "kept") return false;
    return !this.shelve() || keeping !== "pending";
  }

  /** Goes back to the saved text, as a step that can be undone. */
  discard(): void {
    const { base, saved } = this.clean;
    const files = filesOf(saved.content());
    this.merging.adopt(files, base.version, files);
    this.store.set({ restored: undefined });
    this.saving.work.tell({ tone: "info", text: words.discarded, undoable: this.saving.work.tool === "designer" });
  }

  /** Brings the server up to the text. With `ask`, conflicts with another tab are put to the person. */
  sync(ask = false): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.behindSince = undefined;
    const shelved = this.shelve();
    this.queue = this.queue
      .then(() => this.send(ask))
      .catch((error) => {
        if (!(error instanceof RequestError)) reportError(error);
        this.report(shelved ? "local" : "lost", error.message);
        this.timer ??= setTimeout(() => this.sync(), retryAfter);
      });
    return this.queue;
  }

  private keepAgain(): void {
    if (this.saving.dirty && this.saving.store.state.keeping === "kept") this.changed();
  }

  private syncIfBehind(): void {
    if (this.timer) void this.sync();
  }

  private restore(kept?: KeptDraft, shelved?: Shelved): void {
    const draft = shelved ?? kept;
    if (!draft || "" in draft.files !== (this.saving.work.tool === "designer")) return;
    const { base } = this.saving.store.state;
    // A draft that has only the blueprint says nothing of the other files: even an emptied package lists its main one.
    const alone = Object.keys(draft.files).join("/") === "";
    this.merging.adopt({ ...(alone && this.merging.files()), ...draft.files }, base.id ? draft.baseVersion : 0);
    this.known = shelved ? { stamp: shelved.stamp } : { stamp: stampOf(kept), files: draft.files };
    this.predecessor = shelved?.tab;
    if (this.saving.dirty) this.store.set({ restored: draft.updatedAt });
    if (shelved && (!this.saving.dirty || this.shelve())) this.shelf.remove(shelved.tab);
    if (shelved || !this.saving.dirty) this.changed();
    else this.report("kept");
  }

  private changed(): void {
    const { keeping, base } = this.saving.store.state;
    if (!this.saving.dirty) {
      this.clean = this.saving.store.state;
      this.store.set({ restored: undefined });
    } else if (!base.id && !location.search.includes(this.subject)) {
      history.replaceState(null, "", `/${this.saving.work.tool}?${new URLSearchParams({ draft: this.subject })}`);
    }
    if (!keeping || keeping === "kept") this.report("pending");
    // Further edits put the timer off, but not for ever: steady typing is kept too.
    this.behindSince ??= performance.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sync(), Math.min(pause, this.behindSince + longestWait - performance.now()));
  }

  private shelve(): boolean {
    const { base, keeping } = this.saving.store.state;
    if (!this.saving.dirty) this.shelf.remove();
    if (!this.saving.dirty || keeping === "kept") return true;
    return this.shelf.put({ files: this.merging.files(), baseVersion: base.version, stamp: this.known?.stamp });
  }

  private report(keeping?: Keeping, whyNotKept?: string): void {
    this.saving.store.set({ keeping, whyNotKept });
  }

  private async send(ask: boolean): Promise<void> {
    const { user, saving } = this;
    const subject = saving.store.state.base.id || this.subject;
    if (!saving.dirty || subject !== this.subject) {
      this.shelf.remove();
      if (this.known) {
        await putDraft({ user, subject: this.subject, ...this.known.stamp });
        this.removals.postMessage(this.subject);
      }
      this.known = undefined;
      this.subject = subject;
      this.store.set({ rival: undefined });
      if (!saving.dirty) return this.report();
    }
    const text = this.editable.snapshot();
    const files = filesOf(text.content());
    const format = saving.work.tool === "designer" ? "blueprint" : "hcl";
    const baseVersion = saving.store.state.base.version;
    this.known ??= {};
    const { kept, current } = await putDraft({ user, subject, format, baseVersion, files, ...this.known.stamp });
    if (!kept && !(await this.takeIn(current, ask))) {
      this.store.set({ rival: current });
      return this.report(this.shelve() ? "local" : "lost", words.rivalDraft);
    }
    if (!kept) return this.send(ask);
    this.known = { stamp: stampOf(current), files };
    this.predecessor = undefined;
    this.store.set({ rival: undefined });
    if (!text.current() && this.timer) return this.report("pending");
    this.shelf.remove();
    this.report("kept");
  }

  /** Merges another tab's draft into this one, and says whether that worked. */
  private async takeIn(theirs: KeptDraft, ask: boolean): Promise<boolean> {
    if (theirs.tab !== this.predecessor && !sameFiles(theirs.files, this.merging.files())) {
      const files = await this.merging.merge(
        await this.ancestorOf(theirs),
        theirs.files,
        ask ? words.otherTab : undefined,
      );
      if (!files) return false;
      const { base } = this.saving.store.state;
      this.merging.adopt(files, base.id ? Math.max(base.version, theirs.baseVersion) : 0);
      this.saving.work.tell({ tone: "info", text: words.mergedTab });
    }
    this.known = { stamp: stampOf(theirs), files: theirs.files };
    return true;
  }

  private async ancestorOf(theirs: KeptDraft): Promise<Files | undefined> {
    const { base } = this.saving.store.state;
    const continues = this.known?.stamp?.id === theirs.id && (!base.id || base.version === theirs.baseVersion);
    if (continues && this.known?.files) return this.known.files;
    return base.id ? fetchAncestor(base.id, Math.min(base.version, theirs.baseVersion)) : undefined;
  }
}

const stampOf = (draft?: Stamp): Stamp | undefined => draft && { id: draft.id, revision: draft.revision };
