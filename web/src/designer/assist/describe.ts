// What belongs at a path of a blueprint, for completion and for help.

import { spelled } from "../blueprint/edition";
import { dependency, nodeNames, pathOf } from "../blueprint/references";
import { syntaxOf } from "../blueprint/syntax";
import { accepts, dotted, type NodeType } from "../catalog";
import type { FieldType } from "../form/fieldType";
import { keysAt, operandType, type Scope, signatureOf } from "../form/functions";
import { blueprintType, requirementType } from "../form/schema";
import type { Definitions } from "../form/standard/definitions";
import { at, type Path, type Value } from "../text/value";
import { standardBlueprint } from "./standard";

export interface Reading extends Scope {
  /** A value as it is now typed, which `root` may not have yet. */
  valueAt(path: Path): Value | undefined;
  /** For a standard blueprint: its package's files as it would name them, and the types that the catalog lacks. */
  files?: string[];
  definitions?: Definitions;
}

const anything: FieldType = { type: "any" };
const naming = (choices: string[]): FieldType => ({ type: "string", literal: true, choices });

/** The keys of a node or a policy whose content depends on its type or on the rest of the blueprint. */
function elementKey({ root, catalog }: Reading, path: Path, type: NodeType | undefined): Partial<FieldType> {
  const [section, name, key] = path;
  const others = nodeNames(root).filter((other) => other !== name);
  switch (key) {
    case "type": {
      const types = catalog.types.filter(({ appliesTo }) => Boolean(appliesTo) === (section === "policies"));
      return { choices: types.map((of) => spelled(root, of.name)) };
    }
    case "properties":
      return { properties: type?.properties };
    case "condition":
      return { choices: keysAt(root, ["conditions"]) };
    case "targets":
      return { item: naming(others) };
    case "requirements": {
      const properties = [...new Set([dependency, ...(type?.links ?? []).map((link) => link.property)])].map(
        (link) => ({
          ...requirementType,
          name: link,
          properties: requirementType.properties?.map((field) => ({ ...field, choices: others })),
        }),
      );
      return { item: { type: "object", literal: true, properties } };
    }
    default:
      return {};
  }
}

/** The keywords that mean something at a path in a standard blueprint's body. */
function keywordsAt([section, name, key]: Path): Scope["keywords"] {
  if (section === "outputs") return {};
  const self = section === "node_templates" ? String(name) : undefined;
  const related = key === "requirements" || section === "relationship_templates";
  return related ? { SELF: undefined, SOURCE: self, TARGET: undefined } : { SELF: self, HOST: undefined };
}

export function describe(reading: Reading, path: Path): FieldType | undefined {
  const { standard, body } = syntaxOf(reading.root);
  const isElement = !standard && (path[0] === "node_templates" || path[0] === "policies");
  const keywords = standard ? keywordsAt(path.slice(body.length)) : undefined;
  const type = isElement
    ? reading.catalog.get(String(reading.valueAt([...path.slice(0, 2), "type"])), String(path[1]))
    : undefined;
  let field: FieldType | undefined = standard ? standardBlueprint(reading, path) : blueprintType;
  for (let depth = 0; field && depth < path.length; depth++) {
    const step = path[depth];
    const signature = field.literal ? undefined : signatureOf(reading.root, step);
    if (signature) {
      const call = path.slice(0, depth + 1);
      const index = step === "get_list_length" ? undefined : path[depth + 1];
      if (typeof index === "number") depth++;
      else if (!signature.bare) return { type: "list", literal: true };
      const before = Array.from({ length: typeof index === "number" ? index : 0 }, (_, i) =>
        reading.valueAt([...call, i]),
      );
      field = operandType({ ...reading, keywords }, signature, before, field);
      const links = step === "get_reference" ? type?.links.filter((l) => l.property === dotted(call.slice(3, -1))) : [];
      if (links?.length) {
        const typeOf = (name: string) => String(at(reading.root, [...pathOf(reading.root, name), "type"]));
        field.choices = field.choices?.filter((name) => links.some((link) => accepts(link, typeOf(name))));
      }
      continue;
    }
    const open: boolean = !field.literal && !field.properties;
    field = field.properties?.find(({ name }) => name === step) ?? field.item ?? (open ? anything : undefined);
    if (field?.choices && path[0] === "inputs")
      field = { ...field, choices: field.choices.map((name) => spelled(reading.root, name)) };
    if (field && isElement && depth === 2) field = { ...field, ...elementKey(reading, path, type) };
  }
  return field;
}
