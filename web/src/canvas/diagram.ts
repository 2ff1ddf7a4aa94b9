// The JSON of server/diagram.

/** In canvas pixels. X and y are absolute, also inside a container. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface DiagramNode {
  id: string;
  name: string;
  type: string;
  icon: string;
  category: string;
  detail?: string;
  parent?: string;
  container?: boolean;
  /** It stands under `policies` in the text, and its edges lead to its targets. */
  policy?: boolean;
  /** A policy that stands under `groups`. Its edges lead to its members. */
  group?: boolean;
  /** It is valid, but a plan would refuse it. */
  undeployable?: boolean;
  unknown?: boolean;
  placed?: boolean;
  box: Box;
  line?: number;
  /** Set on an AOS.Stack node whose template was found. */
  nested?: Nested;
  /** Set in the browser, on a collapsed container: the IDs of all that it hides. */
  folded?: readonly string[];
  /** Set in the browser, on a node that a plan removes and the text no longer has. */
  ghost?: boolean;
}

/** A template inside another: a version in the library, or else a file of the same package. */
export interface Nested {
  templateId?: string;
  version?: number;
  name: string;
  file?: string;
  /** Their JSON is that of a property in the catalog. */
  inputs: readonly { name: string }[] | null;
  outputs: readonly { name: string }[] | null;
}

export interface DiagramEdge {
  from: string;
  to: string;
  kind: "property" | "dependency" | "policy";
  property?: string;
  /** The server chose its target, which the text does not name. */
  matched?: boolean;
  /** Set in the browser, on an edge that stands for those of hidden nodes. */
  bundled?: boolean;
}

/** Free text on the canvas, kept under `metadata.Notes`. */
export interface Note {
  id: string;
  text: string;
  box: Box;
}

/** Parents come before their children. */
export interface Diagram {
  nodes: readonly DiagramNode[];
  edges: readonly DiagramEdge[];
  notes?: readonly Note[];
}

export type PlanState = "add" | "change" | "replace" | "remove" | "unchanged" | "import" | "keep";
export type LiveState = "waiting" | "creating" | "updating" | "deleting" | "ready" | "deleted" | "failed" | "absent";
/** The resource may not be what the stack has recorded. */
export type DoubtfulState = "drifted" | "missing" | "in-flight";
export type State = PlanState | LiveState | DoubtfulState;

export interface Mark {
  state: State;
  startedAt?: number;
  elapsedMs?: number;
  /** These three are on a plan's marks, in the page's language. */
  cost?: string;
  costNotes?: string[];
  findings?: { blocks?: boolean; text: string }[];
}

export type Marks = Record<string, Mark>;

/** Go writes an empty slice as null. */
export function completed(diagram: Partial<Diagram> | null | undefined): Diagram {
  return { nodes: diagram?.nodes ?? [], edges: diagram?.edges ?? [], notes: diagram?.notes };
}

/** Whether a node is drawn as a frame, rather than as a card. */
export function isFrame(node: Pick<DiagramNode, "container" | "folded">): boolean {
  return node.container === true && !node.folded;
}

export function edgeId(edge: DiagramEdge): string {
  return `${edge.from}>${edge.to}>${edge.property ?? ""}`;
}

export const isStack = (node: Pick<DiagramNode, "type">) => shortType(node.type) === "AOS.Stack";

/** HuaweiCloud.VPC.Subnet is shown as VPC.Subnet, also after the prefix that an import gives the catalog. */
export function shortType(type: string): string {
  return type.replace(/^([\w.-]+:)?((Huawei)?Cloud\.|(?=(Provider|Data|Module)\.))/, "");
}

/** A nested stack's node has a path for its ID and its name. The frames around it already show all but the last step. */
export function ownName(id: string, name: string): string {
  return id.includes("/") ? name.slice(name.lastIndexOf("/") + 1) : name;
}
