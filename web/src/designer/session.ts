import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { ChangeSet, type Text, type Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { completed, type Diagram, edgeId } from "../canvas/diagram";
import { createOverlay } from "../canvas/overlay";
import { reuse, reuseEach, Store } from "../canvas/store";
import { Analyst, steadied, typingPause } from "./analyst";
import {
  type Analysis,
  analyze,
  type Base,
  type Content,
  type Opening,
  type Origin,
  originOf,
  type Problem,
} from "./api";
import { Change, Refusal } from "./blueprint/change";
import type { Catalog } from "./catalog";
import { flash, selectedLines, writtenSpans } from "./editor/highlights";
import { fileText } from "./editor/lineEnds";
import { markProblems } from "./editor/positions";
import { editorSetup } from "./editor/setup";
import { PackageFiles } from "./files/package";
import { say } from "./messages";
import { errorsInTheWay, type Notice, type Snapshot, type Work } from "./saving";
import type { Files } from "./teamwork/files";
import { splicesBetween } from "./text/difference";
import type { Edit } from "./text/draft";
import type { Splice } from "./text/lines";
import { words } from "./text/messages";
import { elementAt, selectedPath } from "./text/places";
import { Reader } from "./text/reader";
import { everyUse, listed, type SharingQuestion } from "./text/sharing";
import { EditError, Source } from "./text/source";
import type { Path } from "./text/value";
import { troublesOfNodes } from "./troubles";
import { ProvidedTypes } from "./types/provided";

export interface SessionState {
  /** The text as it stands. */
  doc: Text;
  /** The last text that could be read, and its picture. A long text is read after it is drawn: see `readText`. */
  source: Source;
  diagram: Diagram;
  /** Counts the pictures that had no node in common with the one before. */
  pictures: number;
  problems: readonly Problem[];
  /** Whether the server has judged the text as it stands. */
  checked: boolean;
  broken: boolean;
  /** Why the server could not be asked. */
  failure?: string;
  selected: ReadonlySet<string>;
  /** A node that the canvas is to bring into view, and the field in it that the form is to focus. */
  wanted?: { id: string; field?: string; withSelection?: boolean };
  /** Set while a field holds typing that is not in the text yet. */
  typing: boolean;
  /** YAML that was typed in a field and cannot be read yet, by node and field. It waits there to be mended. */
  unfinished: ReadonlyMap<string, string>;
  /** Set while an edit to something that an anchor shares waits for the person to say how far it reaches. */
  sharing?: SharingQuestion;
  canUndo: boolean;
  canRedo: boolean;
  notice?: Notice;
  showPalette: boolean;
  showSide: boolean;
  showProblems: boolean;
}

const flashTime = 1600;

/** One open blueprint. The editor's text is the document; the canvas and the form are views of it that write splices. */
export class Session implements Work {
  readonly tool = "designer";
  readonly store: Store<SessionState>;
  readonly overlay = createOverlay();
  readonly provided: ProvidedTypes;
  /** The stored version that the text is based on, as saving moves it on. */
  base: () => Base;
  readonly editor: EditorView;
  readonly files: PackageFiles;
  private readonly analyst: Analyst;
  private readonly reader: Reader;
  private flashing?: ReturnType<typeof setTimeout>;
  private heldBack?: () => void;

  constructor(
    { text, analysis, types, base, package: entries }: Opening,
    readonly catalog: Catalog,
  ) {
    this.base = () => base;
    this.files = new PackageFiles(entries);
    this.provided = new ProvidedTypes(catalog, types, (notice) => this.tell(notice));
    this.editor = new EditorView({
      doc: text,
      extensions: [
        editorSetup(text, /^[ \t]+(?=[^\s#])/m.exec(text)?.[0] ?? "", say.text),
        yaml(),
        this.files.extension,
        EditorView.updateListener.of((update) => this.editorUpdated(update)),
      ],
    });
    const { doc } = this.editor.state;
    this.store = new Store<SessionState>({
      doc,
      source: new Source(""),
      diagram: completed(null),
      pictures: 0,
      problems: [],
      checked: false,
      broken: false,
      selected: new Set(),
      typing: false,
      unfinished: new Map(),
      canUndo: false,
      canRedo: false,
      showPalette: true,
      showSide: true,
      showProblems: false,
    });
    this.reader = new Reader(doc, (source) => this.store.set({ source }));
    this.analyst = new Analyst(
      () => `${this.files.revision} ${this.editor.state.doc}`,
      (_, signal) =>
        analyze(this.tool, { text: this.editor.state.doc.toString(), ...this.origin() }, signal, catalog.palette),
      (answer) => this.analyzed(answer),
      (failure) => this.store.set({ failure }),
    );
    this.analyst.accept({ ...analysis, diagram: completed(analysis.diagram) });
    this.files.watch(() => this.edited(typingPause));
  }

  /** What the server needs, besides the text, to read it. */
  origin(): Origin {
    return { ...originOf(this.base()), package: this.files.toJudge() };
  }

  get state(): SessionState {
    return this.store.state;
  }

  /**
   * Does a gesture as one undo step. It returns false, and says why, when the gesture is refused. One that touches
   * what an anchor shares is taken on, but written only once the person has answered.
   */
  perform(gesture: (change: Change) => void): boolean {
    this.flush();
    if (this.state.sharing) return false;
    return this.unlessRefused(() => {
      if ((this.state.broken && this.state.checked) || !this.readText()) throw new Refusal(say.refuse.broken);
      const change = new Change(this.state.source, this.state.diagram, this.catalog);
      gesture(change);
      const { edit, diagram } = change.finish();
      const shared = everyUse(change);
      if (!shared) {
        this.commit(change, edit, diagram);
        if (edit.unshared.length > 0)
          this.tell({ tone: "info", text: say.unshared(listed(edit.unshared)), undoable: true });
        else if (change.remark) this.tell({ tone: "info", text: change.remark, undoable: true });
        return;
      }
      const sharing: SharingQuestion = {
        anchors: shared.anchors,
        answer: (reach) => {
          if (this.state.sharing !== sharing) return;
          this.store.set({ sharing: undefined });
          if (reach)
            this.unlessRefused(() => this.commit(change, reach === "here" ? edit : shared.draft.finish(), diagram));
        },
      };
      this.store.set({ sharing });
    });
  }

  /** Brings `state.source` up to the text, and says whether that can be read. */
  readText(): boolean {
    return this.reader.read(this.editor.state.doc);
  }

  /** Makes the text another as one undo step, touching and flashing only what differs. */
  replaceText(text: string): void {
    this.flush();
    const { state } = this.editor;
    const splices = splicesBetween(state.doc.toString(), text.replace(/\r\n?/g, "\n"));
    if (splices.length === 0) return;
    this.write(this.transaction(splices));
    this.readText();
  }

  /** A field calls this with what will write its typing, or with nothing once it has none. */
  holdBack(write?: () => void): void {
    this.heldBack = write;
    if (this.state.typing !== Boolean(write)) this.store.set({ typing: Boolean(write) });
  }

  /** Writes what is being typed in a field. Whatever reads the text or changes the selection does this first. */
  flush(): void {
    const write = this.heldBack;
    this.holdBack();
    write?.();
  }

  keepUnfinished(key: string, text?: string): void {
    const unfinished = new Map(this.state.unfinished);
    if (text === undefined) unfinished.delete(key);
    else unfinished.set(key, text);
    this.store.set({ unfinished });
  }

  undo(): void {
    this.flush();
    undo(this.editor);
  }

  redo(): void {
    this.flush();
    redo(this.editor);
  }

  /** Resolves once the server has judged the text as it stands, or has failed to. */
  check(): Promise<void> {
    this.flush();
    return this.state.checked ? Promise.resolve() : this.analyst.now();
  }

  snapshot(): Snapshot {
    const { state } = this.editor;
    const { entries } = this.files;
    return {
      content: () => ({ text: fileText(state), package: this.files.brief(entries) }),
      current: () => !this.state.typing && this.state.doc.eq(state.doc) && this.files.stands(entries),
    };
  }

  stored(content: Content, listing: Files): void {
    if ("text" in content) this.files.learn(content.package ?? {}, listing);
  }

  async obstacle(): Promise<Notice | undefined> {
    await this.check();
    const { problems, diagram, broken, failure } = this.state;
    if (this.state.sharing) return { tone: "warning", text: words.sharing.answerFirst };
    if (failure) return { tone: "danger", text: failure };
    if (diagram.nodes.length === 0 && !broken) return { tone: "warning", text: say.drawFirst };
    const obstacle = errorsInTheWay(problems);
    if (obstacle) this.store.set({ showProblems: true });
    return obstacle;
  }

  tell(notice?: Notice): void {
    this.store.set({ notice });
  }

  select(ids: Iterable<string>): void {
    this.flush();
    this.store.set({ selected: new Set(ids), wanted: undefined });
    this.markSelection(true);
  }

  /** Puts the cursor on a part of the text. */
  showInText(place: Path | { from: number; to: number }, focus = true): void {
    this.flush();
    this.readText();
    const from = "from" in place ? place.from : this.state.source.locate(place).from;
    const within = (offset: number) => Math.min(offset, this.editor.state.doc.length);
    this.store.set({ showSide: true });
    this.editor.dispatch({
      selection: { anchor: within(from), head: within("to" in place ? place.to : from) },
      effects: EditorView.scrollIntoView(within(from), { y: "center" }),
    });
    if (focus) requestAnimationFrame(() => this.editor.focus());
  }

  private unlessRefused(act: () => void): boolean {
    try {
      act();
      return true;
    } catch (error) {
      if (error instanceof Refusal) this.tell({ tone: "warning", text: error.message });
      else if (error instanceof EditError) this.tell({ tone: "warning", text: say.refuse.unsupported });
      else throw error;
      return false;
    }
  }

  private commit(change: Change, edit: Edit, diagram: Diagram): void {
    if (edit.splices.length === 0) return;
    const transaction = this.transaction(edit.splices);
    const written = writtenSpans(transaction.changes);
    this.reader.know(transaction.newDoc, edit.source);
    const selected = change.selection ? new Set(change.selection) : this.state.selected;
    const added = change.selection?.find((id) => change.scene.get(id));
    this.store.set({
      source: edit.source,
      diagram,
      selected,
      broken: false,
      wanted: added ? { id: added } : undefined,
    });
    this.write(transaction);
    const span = this.markSelection(false);
    // A change to the selected node is brought into view; the layout that is written with it is not worth a jump.
    const shown = span
      ? written.find(({ from, to }) => to > span.from && from < span.to)
      : change.selection && written[0];
    if (shown) this.editor.dispatch({ effects: EditorView.scrollIntoView(shown.from, { y: "start", yMargin: 64 }) });
  }

  private transaction(splices: readonly Splice[]): Transaction {
    const changes = ChangeSet.of(splices, this.editor.state.doc.length);
    return this.editor.state.update({
      changes,
      annotations: isolateHistory.of("full"),
      userEvent: "gesture",
      effects: flash.set.of(writtenSpans(changes)),
    });
  }

  private write(transaction: Transaction): void {
    this.editor.dispatch(transaction);
    clearTimeout(this.flashing);
    this.flashing = setTimeout(() => this.editor.dispatch({ effects: flash.set.of([]) }), flashTime);
  }

  private editorUpdated({ docChanged, transactions }: ViewUpdate): void {
    const was = (event: string) => transactions.some((transaction) => transaction.isUserEvent(event));
    if (docChanged) {
      this.edited(was("gesture") || was("undo") || was("redo") ? 0 : typingPause);
    } else if (was("select")) {
      queueMicrotask(() => this.followCursor());
    }
  }

  private edited(pause: number): void {
    const { state } = this.editor;
    const [canUndo, canRedo] = [undoDepth(state) > 0, redoDepth(state) > 0];
    this.store.set({ doc: state.doc, checked: false, canUndo, canRedo, notice: undefined, sharing: undefined });
    this.analyst.later(pause);
  }

  private followCursor(): void {
    if (this.state.broken || !this.readText()) return;
    const id = elementAt(this.state, this.editor.state.selection.main.head);
    const { selected } = this.state;
    if (id ? selected.size === 1 && selected.has(id) : selected.size === 0) return;
    this.store.set({
      selected: new Set(id ? [id] : []),
      wanted: id && this.state.diagram.nodes.some((node) => node.id === id) ? { id } : undefined,
    });
    this.markSelection(false);
  }

  /** Marks the lines of what is selected, and returns their span. */
  private markSelection(scroll: boolean): { from: number; to: number } | undefined {
    if (this.state.selected.size > 0 && (this.state.broken || !this.readText())) return undefined;
    const path = selectedPath(this.state);
    const place = path && this.state.source.locate(path);
    const span = place?.exact ? { from: place.from, to: place.to } : undefined;
    const scrolling = span && scroll ? [EditorView.scrollIntoView(span.from, { y: "start", yMargin: 24 })] : [];
    this.editor.dispatch({ effects: [selectedLines.set.of(span ? [span] : []), ...scrolling] });
    return span;
  }

  private analyzed({ readable, problems: found, diagram: drawn, palette }: Analysis): void {
    const problems = found.map((problem) => (this.files.has(problem.file) ? { ...problem, foreign: true } : problem));
    if (readable && !this.reader.busyWith(this.editor.state.doc)) this.readText();
    const old = this.state;
    const diagram = readable ? steadied(old.diagram, drawn) : old.diagram;
    if (readable) this.catalog.use(palette);
    this.catalog.nest(diagram.nodes);
    void this.provided.learn(diagram.nodes.flatMap(({ type, unknown }) => (unknown ? [] : type)));
    const present = new Set([...diagram.nodes, ...(diagram.notes ?? [])].map(({ id }) => id));
    const lines = new Set([...old.selected].every((id) => present.has(id)) ? [] : diagram.edges.map(edgeId));
    const kept = [...old.selected].filter((id) => present.has(id) || lines.has(id));
    this.store.set({
      diagram,
      pictures: old.pictures + Number(diagram.nodes.length > 0 && !old.diagram.nodes.some(({ id }) => present.has(id))),
      problems: reuse(old.problems, problems),
      checked: true,
      broken: !readable,
      failure: undefined,
      selected: kept.length === old.selected.size ? old.selected : new Set(kept),
    });
    this.overlay.set({ troubles: reuseEach(this.overlay.state.troubles, troublesOfNodes(diagram, problems)) });
    markProblems(this.editor, problems);
    if (this.editor.hasFocus) this.followCursor();
    this.markSelection(false);
  }
}
