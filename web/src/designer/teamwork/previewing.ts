// The JSON here is that of server/console/designer_preview.go.
import { completed, type Diagram, type Marks, type PlanState } from "../../canvas/diagram";
import { Store } from "../../canvas/store";
import { originOf, type Problem, post, RequestError, request } from "../api";
import type { Saving, Snapshot } from "../saving";
import type { Session } from "../session";

export interface Target {
  id: string;
  name: string;
  environment: string;
  simulated: boolean;
  templateId: string;
}

export interface InputField {
  name: string;
  help: string;
  secret: boolean;
  missing: boolean;
  value: string;
  choices?: string[];
}

export interface AttributeChange {
  path: string;
  before?: string;
  after?: string;
  unknown?: boolean;
  secret?: boolean;
  forcesReplacement?: boolean;
}

export type Action = Exclude<PlanState, "unchanged">;

export interface ResourceChange {
  address: string;
  type: string;
  nodeId?: string;
  nodeName?: string;
  /** The operation, if it is a step of a node's lifecycle. */
  step?: string;
  action: Action;
  reason?: string;
  holdsData?: boolean;
  attributes?: AttributeChange[];
}

export interface Preview {
  fields?: InputField[];
  failure?: string;
  problems: Problem[];
  summary: Record<Action, number>;
  changes?: ResourceChange[];
  marks?: Marks;
  leaving: Diagram;
}

interface State {
  open: boolean;
  targets?: readonly Target[];
  stackId: string;
  /** What was typed for this stack. It may hold secrets, and is kept nowhere else. */
  inputs: Readonly<Record<string, string>>;
  busy: boolean;
  failure?: string;
  preview?: Preview;
  /** The text that was previewed. */
  text?: Snapshot;
}

/** Plans the text against a stack, and draws the plan on the canvas. */
export class Previewing {
  readonly store = new Store<State>({ open: false, stackId: "", inputs: {}, busy: false });
  private running?: AbortController;
  private hadPalette = false;

  constructor(
    private readonly session: Session,
    private readonly saving: Saving,
  ) {}

  /** It starts at once when the stack is not in doubt: the last one chosen, or the template's only one. */
  async open(): Promise<void> {
    const template = this.saving.store.state.base.id;
    // The panel lies over the canvas, so the palette gives up its room meanwhile.
    this.hadPalette ||= this.session.state.showPalette;
    this.session.store.set({ showPalette: false });
    this.store.set({ open: true });
    await this.latest(async (signal) => {
      const targets = await request<Target[]>(
        `/designer/api/stacks?${new URLSearchParams({ template })}`,
        undefined,
        signal,
      );
      const own = targets.filter(({ templateId }) => templateId === template);
      const chosen =
        targets.find(({ id }) => id === this.store.state.stackId) ?? (own.length === 1 ? own[0] : undefined);
      this.store.set({ targets });
      if (chosen) void this.choose(chosen.id);
    });
  }

  close(): void {
    this.running?.abort();
    if (this.hadPalette) this.session.store.set({ showPalette: true });
    this.hadPalette = false;
    this.store.set({ open: false, busy: false, inputs: {} });
    this.show();
  }

  choose(stackId: string): Promise<void> {
    if (stackId !== this.store.state.stackId) {
      this.store.set({ stackId, inputs: {} });
      this.show();
    }
    return this.run();
  }

  run(): Promise<void> {
    return this.latest(async (signal) => {
      this.session.flush();
      const { stackId, inputs } = this.store.state;
      const text = this.session.snapshot();
      const preview = await post<Preview>(
        "/designer/api/preview",
        { ...text.content(), ...originOf(this.session.base()), stackId, inputs },
        signal,
      );
      if (!signal.aborted) this.show(preview, text);
    });
  }

  private show(preview?: Preview, text?: Snapshot): void {
    this.store.set({ preview, text });
    this.session.overlay.set({
      marks: new Map(Object.entries(preview?.marks ?? {})),
      ghosts: preview && completed(preview.leaving),
    });
  }

  /** Runs a request in place of the one under way. */
  private async latest(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.running?.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    this.store.set({ busy: true, failure: undefined });
    try {
      await task(signal);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (signal.aborted) return;
      this.show();
      this.store.set({ failure: error.message });
    } finally {
      if (!signal.aborted) this.store.set({ busy: false });
    }
  }
}
