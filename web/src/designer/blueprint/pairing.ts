// A line that no declared link explains: which attribute of one node goes into which argument of the other.
import type { DiagramNode } from "../../canvas/diagram";
import { accepts, type Catalog, type NodeType, type Property } from "../catalog";
import { say } from "../drawing/messages";
import type { Value } from "../text/value";
import type { Change } from "./change";
import { requirerOf } from "./copies";
import { refuseCycle } from "./cycles";
import { addPlainLink, selectLine } from "./linking";
import { propertiesPath, referenceTo, requirementsOf, setProperty, slotFor } from "./references";
import { mayDepend } from "./requirements";

/** A place in the properties of `from` that can take a value from `to`. */
export interface Argument {
  from: DiagramNode;
  to: DiagramNode;
  /** As a link type's: nics[].subnetId. */
  slot: string;
  field: Property;
  free: boolean;
}

/** With no attribute, the argument takes get_reference. */
export interface Pair extends Argument {
  attribute?: string;
}

const linkFor = (slot: string, attribute?: string) => ({
  slot,
  property: slot.replaceAll("[]", ""),
  targets: [],
  attribute,
});

function slotsIn(field: Property, slot: string): { slot: string; field: Property }[] {
  if (field.unmapped) return [];
  if (field.type === "list" && field.item) return slotsIn({ required: field.required, ...field.item }, `${slot}[]`);
  if (!field.properties?.length) return slot ? [{ slot, field }] : [];
  return field.properties.flatMap((inner) =>
    slotsIn({ ...inner, required: inner.required && field.required }, `${slot}${slot && "."}${inner.name}`),
  );
}

const typeOf = (catalog: Catalog, node: DiagramNode) => catalog.get(node.type, node.name);

/** Where values of `to` can go in `from`, what is required first. */
export function argumentsOf(root: Value, catalog: Catalog, from: DiagramNode, to: DiagramNode): Argument[] {
  if (!typeOf(catalog, to)?.attributes.length) return [];
  return slotsIn({ type: "object", required: true, properties: typeOf(catalog, from)?.properties }, "")
    .map((place) => ({ ...place, from, to, free: slotFor(root, from, linkFor(place.slot)).free }))
    .sort((a, b) => Number(b.field.required === true) - Number(a.field.required === true));
}

/** The words of vpc_ids, vpcId or refID, in the singular. */
const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter((word) => word && word !== "ref")
    .map((word) => word.replace(/(?<=[^s])s$/, ""));

// Nearly every resource has these, so that two having one says nothing.
const common = /^(id|name|description|region|tag|type|status|enterprise project id)$/;
// What a resource is mostly there to give, and what is mostly given such a thing.
const products = ["id", "result", "content"];
const takers = ["content", "value", "input"];

function likelihood({ slot, field, free }: Argument, source: NodeType, attribute: string): number {
  const [wanted, given] = [wordsOf(slot.split(".").at(-1) ?? ""), wordsOf(attribute)];
  const [argument, name, kind] = [wanted.join(" "), given.join(" "), wordsOf(source.name)];
  const subject = wanted.slice(0, -given.length);
  const namesSource = argument.endsWith(` ${name}`) && subject.every((word) => kind.includes(word));
  const takesText = field.type === "string" && !field.choices?.length;
  let score = 0;
  if (namesSource) score = 8;
  else if (argument === name && !common.test(name)) score = 6;
  else if (takesText && products.includes(name)) score = takers.includes(argument) ? 4 : field.required ? 2 : 0;
  return score && score + Number(free) + Number(name === "result") / 2;
}

/** The attributes that could go into an argument, the likeliest first. */
export function attributesFor(catalog: Catalog, argument: Argument): NodeType["attributes"] {
  const source = typeOf(catalog, argument.to);
  if (!source) return [];
  return source.attributes.toSorted(
    (a, b) => likelihood(argument, source, b.name) - likelihood(argument, source, a.name),
  );
}

/** The pairs that the catalog suggests, then those whose names fit. */
export function likelyPairs(catalog: Catalog, candidates: readonly Argument[], limit = 6): Pair[] {
  return candidates
    .flatMap((argument): { pair: Pair; score: number }[] => {
      const source = typeOf(catalog, argument.to);
      if (!source) return [];
      const links = typeOf(catalog, argument.from)?.links ?? [];
      const suggested = links.find((link) => link.slot === argument.slot && accepts(link, source.name));
      if (suggested) return [{ pair: { ...argument, attribute: suggested.attribute }, score: 10 }];
      // A provider's type has refID and refName beside the attributes that they stand for.
      const own = source.attributes.filter(({ name }) => source.category !== "provider" || !/^ref[A-Z]/.test(name));
      return own.flatMap(({ name }) => {
        const score = likelihood(argument, source, name);
        return score > 0 ? { pair: { ...argument, attribute: name }, score } : [];
      });
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ pair }) => pair);
}

export function connectPair(change: Change, { slot, attribute, ...ends }: Pair): void {
  const { draft, catalog } = change;
  const [from, to, link] = [change.node(ends.from.id), change.node(ends.to.id), linkFor(slot, attribute)];
  refuseCycle(draft.value, from, to);
  const declared = typeOf(catalog, from)?.links ?? [];
  // A function that stands for the whole list or object makes way.
  const { path } = slotFor(draft.value, from, link);
  if (path.length - propertiesPath(draft.value, from).length < slot.split(/\.|\[/).length)
    setProperty(draft, from, path, null, declared);
  setProperty(draft, from, slotFor(draft.value, from, link).path, referenceTo(draft.value, to.name, link), declared);
  if (change.drawsReads(from, to)) {
    selectLine(change, from, to, link.property);
    return;
  }
  // The function is no line, and in other tools it sets no order. A dependency is both.
  const required = requirementsOf(draft.value, requirerOf(draft.value, from.name)).some(
    ({ target }) => target === to.name,
  );
  if (!required && mayDepend(catalog, from, to)) addPlainLink(change, from, to);
  change.remark = say.reads(`${from.name}.${link.property}`, to.name);
}
