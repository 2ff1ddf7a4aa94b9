// The JSON of tosca.NodeType.

import { type DiagramNode, type Nested, shortType } from "../canvas/diagram";
import { inPageLanguage } from "../canvas/language";
import { Store } from "../canvas/store";
import { spelled } from "./blueprint/edition";
import type { Path, Value } from "./text/value";

export interface Prose {
  en: string;
  zh: string;
}

export interface Property {
  name?: string;
  type: "any" | "string" | "integer" | "float" | "boolean" | "list" | "map" | "object";
  format?: string;
  help?: Prose;
  required?: boolean;
  expected?: boolean;
  default?: Value;
  choices?: string[];
  openChoices?: boolean;
  secret?: boolean;
  multiline?: boolean;
  unmapped?: boolean;
  /** The name of the data type that it is of. */
  dataType?: string;
  /** The units of a scalar, which is written as a string. */
  units?: string[];
  properties?: Property[];
  item?: Property;
}

export interface LinkType {
  /** The dotted path without indices, which is also the requirement's key: nics.subnetId. */
  property: string;
  /** The same path with [] after each list: nics[].subnetId. */
  slot: string;
  targets: string[];
  contained?: boolean;
  /** Its targets are a guess from the argument's name. */
  suggested?: boolean;
  attribute?: string;
  /** Set in the browser: the attribute that get_reference would read, for a dialect that lacks it. */
  referenced?: string;
  /** The fields that the list item around the reference needs. "{{name}}" is the target's. */
  item?: Value;
  /** Dotted paths in that item, each with the path in the target's properties that fills it. */
  copy?: Record<string, string>;
  /** The rest is of a standard requirement, which has no slot: the types that it asks for, and how often. */
  capability?: string;
  relationship?: string;
  least?: number;
  /** Without it there is no limit. */
  most?: number;
}

export interface Capability {
  name: string;
  /** Its type, then that type's ancestors. */
  types: string[];
  /** The node types that may use it. With none, any may. */
  validSources?: string[] | null;
  properties?: Property[] | null;
  /** How many requirements it can fulfil. Without it there is no limit. */
  most?: number;
}

export interface Interface {
  name: string;
  /** `source` is set in the browser: that of the type which gives the script. */
  operations?: { name: string; help?: Prose; implementation?: string; source?: string }[] | null;
}

/** What a list shows of a type. */
export interface TypeSummary {
  name: string;
  service: string;
  category: string;
  icon: string;
  title: Prose;
  help: Prose;
  /** What to use instead. */
  deprecated?: Prose;
  /** Set for a standard type: "normative", "own", or the import or profile that it came from. */
  source?: string;
}

export interface NodeType extends TypeSummary {
  aliases?: string[];
  stem: string;
  container: boolean;
  /** Set for a policy type: the types that it can apply to. */
  appliesTo?: string[];
  properties: Property[];
  attributes: { name: string; help?: Prose }[];
  /** Containment links come first, the most specific first. */
  links: LinkType[];
  starter: Value;
  /** The rest is of a standard type. */
  ancestors?: string[];
  /** A policy type. With no `appliesTo` it applies to any node. */
  policy?: boolean;
  capabilities?: Capability[];
  interfaces?: Interface[];
}

export const isPolicyType = (type: NodeType) => type.policy === true || Boolean(type.appliesTo?.length);

export function pick(prose: Prose | undefined): string {
  return prose ? inPageLanguage(prose.en || prose.zh, prose.zh || prose.en) : "";
}

/** A path as links and requirements spell it. */
export function dotted(path: Path): string {
  return path.filter((step) => typeof step === "string").join(".");
}

export function propertyAt(type: NodeType, path: Path): Property | undefined {
  let found: Property | undefined = { type: "object", properties: type.properties };
  for (const step of path) found = found?.properties?.find((field) => field.name === step) ?? found?.item;
  return found;
}

export function accepts(link: LinkType, typeName: string): boolean {
  return link.targets.some((target) => shortType(target) === shortType(typeName));
}

/** Whether a type is of a provider or a private module that an admin added. */
export const isProvided = (name: string) => /^(Provider|Data|Module)\./.test(shortType(name));

/** Whether a link is a requirement of standard TOSCA, and not a reference in a property. */
export const isRequirement = (link: LinkType) => !link.slot;

/** The types of a standard blueprint, in parts that change separately. */
export interface Palette {
  parts: readonly { key: string; types: readonly NodeType[] }[];
  /** Set when it imports the built-in types: what it writes before their names. */
  catalogPrefix?: string;
}

/** All that a type is called, for searches. */
export function namesOf({ title, name, aliases = [], stem }: NodeType): string {
  return [title.en, title.zh, ...[name, ...aliases].map(shortType), stem].join(" ");
}

/** AOS.Stack with one template's inputs as the fields of `inputs`, and its outputs as attributes. */
function around(stack: NodeType, { inputs, outputs }: Nested): NodeType {
  const fields = (inputs ?? []).map((input): Property => ({ type: "any", expected: true, ...input }));
  const properties = stack.properties.map(
    (property): Property =>
      property.name === "inputs"
        ? { name: "inputs", type: "object", help: property.help, required: true, default: {}, properties: fields }
        : property,
  );
  return { ...stack, properties, attributes: [...(outputs ?? [])] };
}

/** Types by all their names. A name wins over another type's alias. */
const indexed = (types: readonly NodeType[]) =>
  new Map([
    ...types.flatMap((type) => (type.aliases ?? []).map((alias) => [alias, type] as const)),
    ...types.map((type) => [type.name, type] as const),
  ]);

export class Catalog {
  /** What can be added to the blueprint, besides the types of providers. */
  types: readonly NodeType[];
  /** Counts the changes to the types, for what must be drawn again after one. */
  readonly added = new Store({ count: 0 });
  /** Set while the blueprint is a standard one. */
  palette?: Palette;
  private readonly builtin: readonly NodeType[];
  private readonly byName = new Map<string, NodeType>();
  private defined: ReadonlyMap<string, NodeType> = new Map();
  /** A policy type may have the name of a node type, as Root does. */
  private policies: ReadonlyMap<string, NodeType> = new Map();
  private policyNames: ReadonlySet<string> = new Set();
  private compute?: NodeType;
  private stacks: ReadonlyMap<string, NodeType> = new Map();

  constructor(
    types: readonly NodeType[],
    readonly services: Readonly<Record<string, Prose>> = {},
  ) {
    for (const type of types) this.byName.set(shortType(type.name), type);
    this.builtin = types.map((type) => this.whole(type));
    this.types = this.builtin;
    for (const type of this.builtin)
      for (const name of [type.name, ...(type.aliases ?? [])]) this.byName.set(shortType(name), type);
  }

  // Go writes an empty slice as null.
  private whole(type: NodeType): NodeType {
    const links = (type.links ?? []).map((link) => {
      const targets = link.targets ?? [];
      const has = (key: string) =>
        this.byName.get(shortType(targets[0] ?? ""))?.attributes?.some(({ name }) => name === key);
      const byName = (/name$/i.test(link.property) && has("refName")) || has("refID") === false;
      return { ...link, targets, referenced: byName ? "refName" : "refID" };
    });
    return { ...type, properties: type.properties ?? [], attributes: type.attributes ?? [], links };
  }

  /** Whether the blueprint can use the built-in types, and those of providers. */
  get offersBuiltin(): boolean {
    return !this.palette || this.palette.catalogPrefix !== undefined;
  }

  /** Takes the types of the text as it now stands. */
  use(palette?: Palette): void {
    const keyOf = (of?: Palette) => of && `${of.catalogPrefix} ${of.parts.map(({ key }) => key)}`;
    if (keyOf(palette) === keyOf(this.palette)) return;
    this.palette = palette;
    const defined = palette?.parts.flatMap(({ types }) => types.map((type) => this.whole(type))) ?? [];
    this.defined = indexed(defined.filter((type) => !type.policy));
    this.policies = indexed(defined.filter((type) => type.policy));
    this.compute = defined.find(({ name, source }) => source === "normative" && /(^|:|nodes\.)Compute$/.test(name));
    // Nested stacks and batches are AOS's own.
    const builtin = palette
      ? this.builtin.filter(({ name }) => !/^AOS\.(Stack|Batch)$/.test(shortType(name)))
      : this.builtin;
    this.types = this.offersBuiltin ? [...defined, ...builtin] : defined;
    this.added.set({ count: this.added.state.count + 1 });
  }

  /** Given the name of a node as well, a nested stack's type has its template's inputs and outputs. */
  get(name: string, node?: string): NodeType | undefined {
    const policy = this.policies.get(name);
    if (policy && this.policyNames.has(node ?? "")) return policy;
    const type =
      this.defined.get(name) ?? policy ?? (this.offersBuiltin ? this.byName.get(shortType(name)) : undefined);
    const stack = this.stacks.get(node ?? "");
    return stack && stack.name === type?.name ? stack : type;
  }

  /** A type's name as a blueprint writes it. */
  written(root: Value, name: string): string {
    return this.get(name)?.source ? name : (this.palette?.catalogPrefix ?? "") + spelled(root, name);
  }

  add(type: NodeType): void {
    this.byName.set(type.name, this.whole(type));
    this.added.set({ count: this.added.state.count + 1 });
  }

  /** Takes note of a diagram's policies, and of the templates that its nodes nest. */
  nest(nodes: readonly DiagramNode[]): void {
    this.policyNames = new Set(nodes.flatMap(({ name, policy }) => (policy ? name : [])));
    this.stacks = new Map(
      nodes.flatMap(({ name, type, nested }) => {
        const stack = nested && this.get(type);
        return stack ? [[name, around(stack, nested)]] : [];
      }),
    );
  }

  /** Whether a type is built in or a provider's, or derives from one that is. */
  isElement(name: string): boolean {
    const lineage = [name, ...(this.get(name)?.ancestors ?? [])];
    return lineage.some((one) => this.get(one) && !this.get(one)?.source);
  }

  /** A standard type, or the one that a built-in type derives from: as on the server, Compute if it has a server's addresses. */
  private standardOf(name: string): NodeType | undefined {
    const type = this.get(name);
    if (!type || type.source) return type;
    const isServer = ["publicIps", "privateIps"].every((key) => type.attributes.some((one) => one.name === key));
    return (isServer && this.compute) || type;
  }

  /** Whether a type is one of some others, or derives from one. */
  isAmong(name: string, others: readonly string[]): boolean {
    const type = this.get(name);
    const base = this.standardOf(name);
    const lineage = [name, type?.name ?? name, base?.name ?? name, ...(base?.ancestors ?? [])].map(shortType);
    return others.some((other) => lineage.includes(shortType(other)));
  }

  /** The capabilities of one type that fit a requirement of another. */
  capabilitiesFor({ capability: wanted = "" }: LinkType, source: string, target: string): Capability[] {
    return (this.standardOf(target)?.capabilities ?? []).filter(
      ({ name, types, validSources }) =>
        (name === wanted || types.includes(wanted)) && (!validSources?.length || this.isAmong(source, validSources)),
    );
  }

  /** Whether a link of one type can lead to a node of another. */
  fulfils(link: LinkType, source: string, target: string): boolean {
    if (!isRequirement(link)) return this.isAmong(target, link.targets);
    const type = this.get(target);
    if (!type || isPolicyType(type) || (link.targets.length > 0 && !this.isAmong(target, link.targets))) return false;
    return !link.capability || this.capabilitiesFor(link, source, target).length > 0;
  }

  /** Whether a node of one type can be drawn inside a node of another. */
  fitsIn(inner: string, outer: string): boolean {
    // Whatever hosts a node becomes a frame, as a cloud server does for the software on it.
    const takes = (link: LinkType) =>
      (this.get(outer)?.container || isRequirement(link)) && this.fulfils(link, inner, outer);
    return this.get(inner)?.links.some((link) => link.contained && takes(link)) ?? false;
  }

  /** Whether a policy of one type can target a node of another. */
  applies(policy: string, target: string): boolean {
    const [type, other] = [this.policies.get(policy) ?? this.get(policy), this.get(target)];
    if (type?.appliesTo?.length) return this.isAmong(target, type.appliesTo);
    return type?.policy === true && !other?.policy;
  }

  containersFor(name: string): NodeType[] {
    return this.types.filter((type) => this.fitsIn(name, type.name));
  }

  titleOf(name: string): string {
    return pick(this.get(name)?.title) || shortType(name);
  }
}
