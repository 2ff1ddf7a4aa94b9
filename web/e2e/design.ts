// The designer's gestures run in Node, with the real catalog and the real server as the judge.
import { type APIRequestContext, expect } from "@playwright/test";
import { completed, type Diagram, type DiagramNode } from "../src/canvas/diagram";
import type { Analysis, Opening } from "../src/designer/api";
import { Change } from "../src/designer/blueprint/change";
import { Catalog } from "../src/designer/catalog";
import type { Splice } from "../src/designer/text/lines";
import { Source } from "../src/designer/text/source";
import type { BuiltinTypes } from "../src/designer/types/builtin";

export class Judge {
  private constructor(
    private readonly request: APIRequestContext,
    private readonly token: string,
    readonly catalog: Catalog,
    readonly blank: string,
  ) {}

  static async at(request: APIRequestContext): Promise<Judge> {
    const page = await (await request.get("/designer")).text();
    const opening: Opening = JSON.parse(/id="designer-opening"[^>]*>(.*?)<\/script>/s.exec(page)?.[1] ?? "");
    const { csrfToken } = await (await request.get("/designer/api/status")).json();
    const { types }: BuiltinTypes = await (await request.get(opening.types.url)).json();
    return new Judge(request, csrfToken, new Catalog(types), opening.text);
  }

  async ask<T>(what: "analysis" | "arrangement", text: string): Promise<T> {
    const reply = await this.request.post(`/designer/api/${what}`, {
      data: { text },
      headers: { "X-CSRF-Token": this.token },
    });
    if (!reply.ok()) await expect(reply).toBeOK();
    return reply.json();
  }

  async open(text = this.blank): Promise<Design> {
    const { diagram, palette } = await this.ask<Analysis>("analysis", text);
    this.catalog.use(palette);
    return new Design(this, new Source(text), completed(diagram));
  }
}

export class Design {
  constructor(
    readonly judge: Judge,
    public source: Source,
    public diagram: Diagram,
  ) {}

  do<T>(gesture: (change: Change) => T): { result: T; splices: Splice[] } {
    const change = new Change(this.source, this.diagram, this.judge.catalog);
    const result = gesture(change);
    const { edit, diagram } = change.finish();
    [this.source, this.diagram] = [edit.source, diagram];
    return { result, splices: edit.splices };
  }

  node(name: string): DiagramNode {
    const node = this.diagram.nodes.find((one) => one.name === name);
    if (!node) throw new Error(`no node ${name} in\n${this.source.text}`);
    return node;
  }

  /** The server's errors, as "node.property: code". */
  async errors(): Promise<string[]> {
    const { problems } = await this.judge.ask<Analysis>("analysis", this.source.text);
    return (problems ?? []).filter((p) => p.severity === "error").map((p) => `${p.node}.${p.property}: ${p.code}`);
  }
}
