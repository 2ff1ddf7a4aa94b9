import { Store } from "../../canvas/store";
import type { Base } from "../api";
import { Chunk } from "../loading/chunk";
import type { Purpose, Saving, Snapshot } from "../saving";
import { type Editable, type Files, filesOf, sameFiles } from "./files";
import type { MergedFile } from "./merge/merge";
import { words } from "./messages";
import { fetchAncestor, fetchVersion } from "./server";

const mergeChunk = new Chunk(() => import("./merge/merge"));

/** Conflicts that wait for a person. `settle` takes nothing when they cancel. */
export interface Dispute {
  merged: readonly MergedFile[];
  /** What to call the other side. */
  theirs: string;
  settle(files?: Files): void;
}

/** What the work was based on while its text stood so. */
interface Footing {
  text: Snapshot;
  base: Base;
  saved: Snapshot;
}

/** Brings other people's edits, and other tabs', into the work. */
export class Merging {
  readonly store = new Store<{ dispute?: Dispute }>({});
  private readonly steps: [before: Footing, after: Footing][] = [];

  constructor(
    private readonly editable: Editable,
    private readonly saving: Saving,
  ) {
    editable.watch(() => this.followUndo());
  }

  files(): Files {
    return filesOf(this.editable.snapshot().content());
  }

  /** Makes the text `files`, which are based on a version. `stored` is that version's own text, where it is known. */
  adopt(files: Files, version: number, stored?: Files): void {
    const { base, saved } = this.saving.store.state;
    const before = { text: this.editable.snapshot(), base, saved };
    this.editable.replace(files);
    if (version === base.version) return;
    const text = this.editable.snapshot();
    const unsaved = { ...text, current: () => false };
    const after = { text, base: { ...base, version }, saved: stored && sameFiles(stored, files) ? text : unsaved };
    if (!before.text.current()) this.steps.push([before, after]);
    this.saving.store.set({ base: after.base, saved: after.saved });
  }

  /**
   * Undoing a merge takes the base back too. Otherwise the next save would drop the other person's edits unasked.
   * Once the merge has been saved it is the person's own to undo, and they are told what that does.
   */
  private followUndo(): void {
    for (const [before, after] of this.steps) {
      const { base } = this.saving.store.state;
      const reached = base === after.base ? before : base === before.base ? after : undefined;
      if (reached?.text.current()) this.saving.store.set({ base: reached.base, saved: reached.saved });
      else if (base.version > after.base.version && before.text.current()) {
        queueMicrotask(() => this.saving.work.tell({ tone: "warning", text: words.undidMerge(after.base.version) }));
      }
    }
  }

  /** Gives nothing when conflicts are left: because nobody was to be asked, or they cancelled. */
  async merge(ancestor: Files | undefined, theirs: Files, askAbout?: string): Promise<Files | undefined> {
    const { mergeFiles, conflictsIn, resolved, textsToCompare } = await mergeChunk.load();
    const withTexts = await textsToCompare(this.saving.store.state.base, [ancestor ?? {}, this.files(), theirs]);
    this.saving.work.flush?.();
    const merged = mergeFiles(ancestor && withTexts(ancestor), withTexts(this.files()), withTexts(theirs));
    if (conflictsIn(merged).length === 0) return resolved(merged, ({ mine }) => mine);
    if (!askAbout) return undefined;
    this.store.state.dispute?.settle();
    const files = await new Promise<Files | undefined>((settle) =>
      this.store.set({ dispute: { merged, theirs: askAbout, settle } }),
    );
    if (this.store.state.dispute?.merged === merged) this.store.set({ dispute: undefined });
    return files;
  }

  /** Merges the newest version in. With a purpose, it then offers to go on with that. */
  async catchUp(purpose?: Purpose): Promise<void> {
    const { saving } = this;
    const { base } = saving.store.state;
    const [latest, ancestor] = await Promise.all([fetchVersion(base.id, 0), fetchAncestor(base.id, base.version)]);
    if ("" in latest.files !== (saving.work.tool === "designer")) {
      return saving.ask({ kind: "name", purpose: purpose ?? "save", refusal: words.otherFormat });
    }
    const files = await this.merge(ancestor, latest.files, words.versionBy(latest.number, latest.author));
    if (!files) return;
    const hadEdits = saving.dirty;
    this.adopt(files, latest.number, latest.files);
    const text = (hadEdits ? words.merged : words.updated)(latest.number, latest.author);
    if (purpose && saving.dirty) saving.ask({ kind: "review", purpose, remark: text });
    else saving.work.tell({ tone: "success", text });
  }
}
