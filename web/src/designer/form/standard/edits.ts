// Editing the parts of a standard node that have a short form and a long one.
import { withCopied } from "../../blueprint/copies";
import { pathOf, prune } from "../../blueprint/references";
import { sectionPath, syntaxOf } from "../../blueprint/syntax";
import type { Draft } from "../../text/draft";
import { asDict, at, type Dict, isDict, type Path, type Value } from "../../text/value";

const order =
  "type copy description directives node capability relationship count properties attributes requirements capabilities artifacts interfaces implementation inputs outputs operations metadata".split(
    " ",
  );

/** The keys of an interface that are not operations. */
export const interfaceKeys = ["type", "description", "metadata", "inputs", "operations", "notifications"];

/** The key that a scalar stands for, at a path in a node or a relationship template. */
function shortKeyAt(path: Path): string | undefined {
  const [section, , ...rest] = path;
  if (section === "artifacts") return path.length === 2 ? "file" : undefined;
  if (section === "requirements") {
    if (path.length === 3) return "node";
    if (path[3] !== "relationship") return undefined;
    return path.length === 4 ? "type" : shortKeyAt(path.slice(4));
  }
  if (section !== "interfaces") return undefined;
  const [operation, ...inside] = rest[0] === "operations" ? rest.slice(1) : rest;
  if (operation === undefined || interfaceKeys.includes(String(operation))) return undefined;
  return { "": "implementation", implementation: "primary", "implementation,primary": "file" }[inside.join()];
}

/** A value in its long form. */
export function long(value: Value | undefined, key: string): Dict {
  return isDict(value) || value == null ? asDict(value) : { [key]: value };
}

/**
 * Sets or removes a value, by the path that it has when everything around it is in its long form. A short form is
 * written out only if the value has no place in it.
 */
export function editWithin(draft: Draft, base: Path, wanted: Path, value: Value | undefined): void {
  let path = wanted;
  while (shortKeyAt(path.slice(0, -1)) === path.at(-1) && path.length > 1) {
    if (isDict(draft.get([...base, ...path.slice(0, -1)]))) break;
    path = path.slice(0, -1);
  }
  if (value === undefined) {
    // A requirement that loses its last key is still a requirement.
    const keep = wanted[0] === "requirements" && wanted.length > 3 ? path.slice(0, 3) : [];
    // An empty list is what keeps a copy from taking its original's requirements.
    if (keep.length === 0 && path[0] === "requirements" && draft.get([...base, "copy"])) keep.push("requirements");
    if (path.length === keep.length) draft.set([...base, ...path], {});
    else if (draft.get([...base, ...path]) !== undefined) prune(draft, [...base, ...path], [...base, ...keep]);
    return;
  }
  for (let depth = 1; depth <= path.length; depth++) {
    const [here, key] = [[...base, ...path.slice(0, depth)], shortKeyAt(path.slice(0, depth))];
    const [present, place] = [draft.get(here), order.indexOf(String(here.at(-1)))];
    const isKeyname = place >= 0 && !/^(properties|attributes|inputs|outputs)$/.test(String(here.at(-2)));
    const later = isKeyname ? order.slice(place + 1) : [];
    if (depth === path.length) draft.set(here, value, later);
    else if (present == null) draft.set(here, typeof path[depth] === "number" ? [] : {}, later);
    else if (key) draft.set(here, long(present, key));
  }
}

/** Where an operation is written in an interface, or would be: beside the others, else where the version has them. */
export function operationPath(root: Value, written: Value | undefined, name: string): Path {
  const direct = Object.keys(asDict(written)).filter((key) => !interfaceKeys.includes(key));
  if (direct.includes(name)) return [name];
  if (at(written, ["operations"]) !== undefined) return ["operations", name];
  return direct.length > 0 ? [name] : [...syntaxOf(root).operations, name];
}

export function operationNames(written: Value | undefined): string[] {
  const direct = Object.keys(asDict(written)).filter((key) => !interfaceKeys.includes(key));
  return [...direct, ...Object.keys(asDict(at(written, ["operations"])))];
}

/** The path, inside an operation, of its script's name. */
export const scriptPath = ["implementation", "primary", "file"];

export function scriptOf(operation: Value | undefined): string | undefined {
  const script = scriptPath.reduce((value, key) => long(value, key)[key], operation);
  return script == null ? undefined : String(script);
}

/** The relationship template that a requirement's relationship names, if it names one. */
export function templateNamed(root: Value, relationship: Value | undefined): Path | undefined {
  const path = [...sectionPath(root, "relationship_templates"), String(long(relationship, "type").type)];
  return at(root, path) === undefined ? undefined : path;
}

/**
 * Declares an attribute for a node, and gives the type that has it. Unless this file defines the node's type, the
 * node gets one of its own that derives from it.
 */
export function declareAttribute(draft: Draft, node: string, attribute: string): string {
  const present = String(withCopied(draft.value, node).type);
  let type = present;
  if (!isDict(draft.get(["node_types", present]))) {
    const stem = `${node.replace(/(?:^|[\s_.-]+)(.?)/gu, (_, first: string) => first.toUpperCase())}Node`;
    type = stem;
    for (let number = 2; draft.get(["node_types", type]) !== undefined; number++) type = `${stem}${number}`;
    if (!isDict(draft.get(["node_types"]))) draft.set(["node_types"], {}, syntaxOf(draft.value).body.map(String));
    draft.set(["node_types", type], { derived_from: present });
    draft.set([...pathOf(draft.value, node), "type"], type);
  }
  const path = ["node_types", type, "attributes", attribute];
  if (draft.get(path) === undefined) draft.set(path, { type: "string" });
  return type;
}
