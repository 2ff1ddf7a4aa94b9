import type { Diagram, DiagramEdge, DiagramNode } from "../../canvas/diagram";
import { card, frame, union } from "../../canvas/geometry";
import type { Catalog } from "../catalog";
import { say } from "../messages";
import { Draft, type Edit } from "../text/draft";
import type { Source } from "../text/source";
import { isDict } from "../text/value";
import { followReferences } from "./containment";
import { requirerOf } from "./copies";
import { hasLayout, pinLayout, recordLinks } from "./layout";
import { dependency, type Link, linksOf, pathOf, propertyLinksOf, sameLink } from "./references";
import { assignedIn } from "./requirements";
import { Scene } from "./scene";
import { syntaxOf } from "./syntax";

/** A gesture that cannot be done. The message says why, and is ready to show. */
export class Refusal extends Error {}

/** One gesture under way: what it does to the text, and to the picture until the server has drawn the new text. */
export class Change {
  readonly draft: Draft;
  readonly scene: Scene;
  /** What is to be selected afterwards. */
  selection?: readonly string[];
  /** What the person is to be told afterwards. */
  remark?: string;
  private readonly relinked = new Set<string>();
  private layout: "untouched" | "kept" | "written" = "untouched";

  constructor(
    source: Source,
    diagram: Diagram,
    readonly catalog: Catalog,
  ) {
    this.draft = new Draft(source);
    this.scene = new Scene(diagram);
  }

  /** The node with an ID, which must still be in the text. */
  node(id: string): DiagramNode {
    const node = this.scene.get(id);
    if (!node || !isDict(this.draft.get(pathOf(this.draft.value, node)))) throw new Refusal(say.refuse.gone);
    return node;
  }

  /** Says that boxes have changed, so the layout has to be written. */
  moved(): void {
    this.layout = "written";
  }

  /** Says that the server might now arrange unplaced nodes differently. A text that has a layout gets theirs too. */
  reshaped(): void {
    if (this.layout === "untouched") this.layout = "kept";
  }

  linksChanged(id: string): void {
    this.relinked.add(id);
    this.reshaped();
  }

  finish(): { edit: Edit; diagram: Diagram } {
    const { draft, scene } = this;
    if (this.layout !== "untouched" && syntaxOf(draft.value).standard) {
      this.followOriginals();
      this.frameHosts();
    }
    const relinked = [...this.relinked].flatMap((id) => scene.get(id) ?? []);
    scene.edges = [
      ...scene.edges.filter((edge) => !this.relinked.has(edge.from)),
      ...relinked.flatMap((node) => this.edgesFrom(node)),
    ];
    if (this.layout === "written" || (this.layout === "kept" && hasLayout(draft.value))) pinLayout(draft, scene);
    for (const node of relinked) recordLinks(draft, scene, node);
    return { edit: draft.finish(), diagram: scene.toDiagram() };
  }

  /** A copy has the requirements of its original, and so goes where that goes. */
  private followOriginals(): void {
    const root = this.draft.value;
    for (const { id, name, type, policy } of this.scene.descendants()) {
      const requirer = policy || !this.catalog.get(type) ? name : requirerOf(root, name);
      if (requirer !== name && this.relinked.has(this.scene.named(requirer)?.id ?? "")) followReferences(this, id);
    }
  }

  /** A card is a frame for as long as it hosts a node. */
  private frameHosts(): void {
    const { scene, catalog } = this;
    for (const { id, type } of scene.descendants()) {
      const [node, hosts] = [scene.get(id), scene.children(id).length > 0];
      if (!node || node.policy || (catalog.get(type)?.container ?? !hosts) || hosts === Boolean(node.container))
        continue;
      const least = { ...node.box, width: frame.minWidth, height: frame.minHeight };
      scene.update(id, { container: hosts, box: hosts ? union(node.box, least) : { ...node.box, ...card } });
      scene.makeRoom(id);
    }
  }

  /** Whether a function of one node that reads another is a line. A standard blueprint has that only between elements. */
  drawsReads(from: DiagramNode, to?: DiagramNode): boolean {
    const { mirrorsReferences } = syntaxOf(this.draft.value);
    return mirrorsReferences || [from, to].every((end) => this.catalog.isElement(end?.type ?? ""));
  }

  private edgesFrom(node: DiagramNode): DiagramEdge[] {
    const { scene } = this;
    const root = this.draft.value;
    const around = scene.ancestors(node.id);
    const isDrawn = ({ target, property = "" }: Link) =>
      this.drawsReads(node, scene.named(target)) ||
      assignedIn(root, node.name, property).some((one) => one.target === target);
    const undrawn = propertyLinksOf(root, node).filter((read) => !isDrawn(read));
    const written = linksOf(root, node).flatMap((link): DiagramEdge | [] => {
      const { target, property } = link;
      const to =
        scene.named(target) ??
        (node.policy && scene.children(undefined).find((other) => other.group && other.name === target));
      if (!to || to === node || around.includes(to) || undrawn.some((read) => sameLink(read, link))) return [];
      if (node.policy && !property) return { from: node.id, to: to.id, kind: "policy" };
      return { from: node.id, to: to.id, kind: property ? "property" : "dependency", property };
    });
    const isOpen = ({ property = dependency }: DiagramEdge) => assignedIn(root, node.name, property).length === 0;
    return [...written, ...scene.edges.filter((edge) => edge.matched && edge.from === node.id && isOpen(edge))];
  }
}
