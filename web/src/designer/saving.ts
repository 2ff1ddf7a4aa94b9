import { Store } from "../canvas/store";
import { type Base, type Content, type Problem, RequestError, type SaveOptions, save, status, type Tool } from "./api";
import { say } from "./messages";
import type { Files } from "./teamwork/files";

export interface Notice {
  tone: "success" | "info" | "warning" | "danger";
  text: string;
  undoable?: boolean;
}

/** A template as it stood at one moment. */
export interface Snapshot {
  content(): Content;
  /** Whether it still stands so. */
  current(): boolean;
}

/** A template that is being edited. */
export interface Work {
  readonly tool: Tool;
  snapshot(): Snapshot;
  /** Writes what is still being typed elsewhere into the text. */
  flush?(): void;
  /** Takes note of how the server lists the other files that were saved. */
  stored?(content: Content, listing: Files): void;
  /** Has the server judge it, and returns what stands in the way of deploying. */
  obstacle(): Promise<Notice | undefined>;
  tell(notice?: Notice): void;
}

export function errorsInTheWay(problems: readonly Problem[]): Notice | undefined {
  const errors = problems.filter((problem) => problem.severity === "error").length;
  return errors > 0 ? { tone: "danger", text: say.fixFirst(errors) } : undefined;
}

export type Purpose = "save" | "deploy";

/** What has to be asked before a save can go on. */
export interface Question {
  kind: "name" | "review";
  purpose: Purpose;
  /** The server's refusal of the last attempt. */
  refusal?: string;
  /** What has just been merged. */
  remark?: string;
}

/** Where unsaved work is: on its way to the server, on the server, only in this browser, or nowhere. */
export type Keeping = "pending" | "kept" | "local" | "lost";

/** What keeps work from being lost; see teamwork/. */
export interface Safeguards {
  /** Merges the newest version into the work. */
  catchUp(purpose?: Purpose): Promise<void>;
  saved(): Promise<void>;
  atRisk(): boolean;
}

export interface SavingState {
  base: Base;
  saved: Snapshot;
  busy: boolean;
  question?: Question;
  /** The note for the next version. */
  note?: string;
  keeping?: Keeping;
  whyNotKept?: string;
}

/** Takes work to the library, and from there to the deploy form. */
export class Saving {
  readonly store: Store<SavingState>;
  safeguards?: Safeguards;

  constructor(
    readonly work: Work,
    base: Base,
  ) {
    this.store = new Store<SavingState>({ base, saved: work.snapshot(), busy: false });
  }

  get dirty(): boolean {
    return !this.store.state.saved.current();
  }

  /** Whether leaving the page now could lose anything. */
  get atRisk(): boolean {
    return this.safeguards?.atRisk() ?? this.dirty;
  }

  /** Saves, after showing the changes and asking for a note. */
  review(): void {
    const { base } = this.store.state;
    this.work.flush?.();
    this.ask({ kind: base.id && !base.public ? "review" : "name", purpose: "save" });
  }

  catchUp(): Promise<void> {
    return this.exclusively(async () => this.safeguards?.catchUp());
  }

  save(): Promise<void> {
    return this.exclusively(() => this.begin("save"));
  }

  deploy(): Promise<void> {
    return this.exclusively(async () => {
      const [{ noEngine }, obstacle] = await Promise.all([status(), this.work.obstacle()]);
      if (obstacle || noEngine) {
        this.work.tell(obstacle ?? { tone: "danger", text: noEngine });
      } else if (this.dirty || !this.store.state.base.id) {
        await this.begin("deploy");
      } else {
        this.goToDeployForm();
      }
    });
  }

  /** Goes on with the answer to the question. */
  answer(purpose: Purpose, options: SaveOptions): Promise<void> {
    return this.exclusively(() => this.send(purpose, options));
  }

  ask(question?: Question): void {
    this.store.set({ question });
  }

  private async begin(purpose: Purpose): Promise<void> {
    const { base } = this.store.state;
    if (!base.id || base.public) this.ask({ kind: "name", purpose });
    else await this.send(purpose, {});
  }

  private async send(purpose: Purpose, options: SaveOptions): Promise<void> {
    const saved = this.work.snapshot();
    const content = saved.content();
    const sent = save(this.work.tool, content, this.store.state.base, {
      note: this.store.state.note,
      ...options,
    });
    const reply = await sent.catch(async (error) => {
      if (!(error instanceof RequestError)) throw error;
      if (error.code === "templates.newer_version" && this.safeguards) {
        this.ask();
        await this.safeguards.catchUp(purpose);
      } else if (options.name !== undefined) this.ask({ kind: "name", purpose, refusal: error.message });
      // The template has been deleted meanwhile: the work can still become a new one.
      else if (error.code === "templates.not_found") this.askAfresh(purpose, error.message);
      else if (this.store.state.question?.kind === "review")
        this.ask({ kind: "review", purpose, refusal: error.message });
      else throw error;
    });
    if (!reply) return;
    const { base, unchanged } = reply;
    if (reply.package) this.work.stored?.(content, reply.package);
    this.store.set({ base, saved, question: undefined, note: undefined });
    history.replaceState(null, "", `/${this.work.tool}/${encodeURIComponent(base.id)}`);
    document.title = `${base.name} · Stackwright`;
    const tidied = this.safeguards?.saved();
    if (purpose === "deploy") await Promise.resolve(tidied).then(() => this.goToDeployForm());
    else
      this.work.tell({
        tone: "success",
        text: unchanged ? say.nothingToSave : say.savedAs(base.name, base.version),
      });
  }

  private askAfresh(purpose: Purpose, refusal: string): void {
    const base = { ...this.store.state.base, id: "", version: 0 };
    this.store.set({ base, question: { kind: "name", purpose, refusal } });
  }

  private goToDeployForm(): void {
    const { id, version } = this.store.state.base;
    location.assign(`/deploy?${new URLSearchParams({ template: id, version: String(version) })}`);
  }

  private async exclusively(task: () => Promise<void>): Promise<void> {
    if (this.store.state.busy) return;
    this.work.flush?.();
    this.store.set({ busy: true });
    try {
      await task();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.ask();
      this.work.tell({ tone: "danger", text: error.message });
    } finally {
      this.store.set({ busy: false });
    }
  }
}
