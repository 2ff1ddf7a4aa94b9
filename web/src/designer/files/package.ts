// The files beside a blueprint, as server/templates/package_files.go lists them.
import { invertedEffects, isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Store } from "../../canvas/store";
import type { Position } from "../api";
import { type Files, sameFiles } from "../teamwork/files";

/** An entry is a file's text, or begins with one of these. A file that was not touched is only ever named. */
export const storedMark = "\0stored:";
export const bytesMark = "\0base64:";
export const isMarked = (entry: string | undefined) => entry?.startsWith("\0") === true;

/** The key whose entry is the path of the blueprint itself. */
export const mainEntry = "/";

// An upload longer than this is judged by its name alone, so that it is not sent at every key.
const judgedUpTo = 200_000;

const swap = StateEffect.define<{ from: Files; to: Files }>();

interface State {
  entries: Files;
  /** Set while the dialog of files is open. */
  shown?: { path?: string; at?: Position };
}

export class PackageFiles {
  readonly store: Store<State>;
  /** Counts the changes to the files. */
  revision = 0;
  /** For the blueprint's editor, whose undo history also has the adding, renaming and removing of files. */
  readonly extension: Extension = [
    invertedEffects.of(({ effects }) =>
      effects.flatMap((effect) => (effect.is(swap) ? swap.of({ from: effect.value.to, to: effect.value.from }) : [])),
    ),
    EditorState.transactionExtender.of(({ docChanged }) => (docChanged ? { effects: this.takeWaiting() } : null)),
    EditorView.updateListener.of(({ transactions }) => {
      for (const effect of transactions.flatMap(({ effects }) => effects)) if (effect.is(swap)) this.swap(effect.value);
    }),
  ];
  private readonly watchers: (() => void)[] = [];
  private waiting: StateEffect<unknown>[] = [];
  /** For a path, an entry that the server has stored, and its name there. */
  private readonly known = new Map<string, readonly [string, string]>();

  /** The blueprint's path, once a save has given it one. */
  private main: Files = {};

  constructor(entries: Files = {}) {
    this.store = new Store<State>({ entries });
  }

  get entries(): Files {
    return this.store.state.entries;
  }

  has(path = ""): boolean {
    return path !== mainEntry && Object.hasOwn(this.entries, path);
  }

  /** Calls the listener after each change to the files. */
  watch(listener: () => void): void {
    this.watchers.push(listener);
  }

  show(path?: string, at?: Position): void {
    this.store.set({ shown: { path, at } });
  }

  /** Takes what was typed into a file, which has an undo history of its own. */
  write(path: string, text: string): void {
    this.set({ ...this.entries, [path]: text });
  }

  /** Makes the files these, in one undo step with what `alongside` writes. Nothing happens if that returns false. */
  change(editor: EditorView, to: Files, alongside?: () => unknown): boolean {
    if (!this.stands(to)) this.waiting = [swap.of({ from: this.entries, to })];
    const refused = alongside?.() === false;
    const effects = this.takeWaiting();
    if (!refused && effects.length > 0) editor.dispatch({ effects, annotations: isolateHistory.of("full") });
    return !refused;
  }

  /** Takes note of the names under which the server has some entries. */
  learn(entries: Files, stored: Files): void {
    if (stored[mainEntry]) this.main = { [mainEntry]: stored[mainEntry] };
    for (const [path, entry] of Object.entries(entries)) {
      const name = stored[path];
      if (name?.startsWith(storedMark) && name !== entry) this.known.set(path, [entry, name]);
    }
  }

  /** The entries, with a name in place of each that the server has. */
  brief(entries = this.entries): Files {
    const named = Object.entries(entries).map(([path, entry]) => {
      const known = this.known.get(path);
      return [path, known?.[0] === entry ? known[1] : entry];
    });
    return { ...Object.fromEntries(named), ...this.main };
  }

  /** What the server needs of the files to judge the blueprint. */
  toJudge(): Files {
    const needless = (path: string, entry: string) =>
      entry.length > judgedUpTo && entry.startsWith(bytesMark) && !/\.(ya?ml|json|tf|meta)$/i.test(path);
    return Object.fromEntries(
      Object.entries(this.brief()).map(([path, entry]) => [path, needless(path, entry) ? "" : entry]),
    );
  }

  stands(entries: Files): boolean {
    return entries === this.entries || sameFiles(this.brief(entries), this.brief());
  }

  private takeWaiting(): StateEffect<unknown>[] {
    return this.waiting.splice(0);
  }

  /** A file that has been typed in since stays as it is: no undo of the blueprint's loses that. */
  private swap({ from, to }: { from: Files; to: Files }): void {
    const [now, was, next] = [this.brief(), this.brief(from), new Map(Object.entries(this.entries))];
    const wanted = new Map(Object.entries(to));
    for (const path of Object.keys({ ...from, ...to })) {
      if (now[path] !== was[path]) continue;
      const entry = wanted.get(path);
      if (entry === undefined) next.delete(path);
      else next.set(path, entry);
    }
    this.set(Object.fromEntries(next));
  }

  private set(entries: Files): void {
    this.revision++;
    this.store.set({ entries });
    for (const watcher of this.watchers) watcher();
  }
}
