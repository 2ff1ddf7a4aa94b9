// Kubernetes objects as a blueprint.
import { accepts, type Catalog, dotted, type NodeType } from "../catalog";
import { Draft } from "../text/draft";
import { indented, renderLines, renderScalar } from "../text/render";
import { Source } from "../text/source";
import { defaultStyle } from "../text/style";
import { asDict, asList, at, children, type Path, same, type Value } from "../text/value";
import { addRequirement, propertiesPath, referenceTo } from "./references";
import { freeName } from "./remapping";

const manifestKey = "k8sManifest";
// What a cluster adds to an object that is read from it.
const serverFields = ["uid", "selfLink", "resourceVersion", "generation", "creationTimestamp", "managedFields"];
const mentions: Record<string, [kind: string, key?: string]> = {
  configMapRef: ["ConfigMap", "name"],
  configMapKeyRef: ["ConfigMap", "name"],
  configMap: ["ConfigMap", "name"],
  secretRef: ["Secret", "name"],
  secretKeyRef: ["Secret", "name"],
  secret: ["Secret", "name"],
  imagePullSecrets: ["Secret", "name"],
  secretName: ["Secret"],
  service: ["Service", "name"],
};

interface KubeObject {
  name: string;
  type: NodeType;
  manifest: Value;
}

export const isKubernetesObject = (value: Value) =>
  typeof at(value, ["kind"]) === "string" && typeof at(value, ["apiVersion"]) === "string";

const kindOf = (manifest: Value) => String(at(manifest, ["kind"]));
const groupOf = (manifest: Value | undefined) => /^(.*)\//.exec(String(at(manifest, ["apiVersion"])))?.[1];
const meta = (manifest: Value, key: string) => at(manifest, ["metadata", key]);

/** A kind with no type of its own is a general object. The group counts, since others' resources reuse kinds such as Service. */
function typeFor(catalog: Catalog, manifest: Value): NodeType | undefined {
  if (!isKubernetesObject(manifest)) return undefined;
  const own = catalog.get(`CCE.${kindOf(manifest)}`);
  const fits =
    own?.properties.some(({ name }) => name === manifestKey) &&
    groupOf(at(own.starter, [manifestKey])) === groupOf(manifest);
  return fits ? own : catalog.get("CCE.Object");
}

/** The objects in a document, each with its text where it has that to itself. */
function objectsIn(manifest: Value, text?: string): { manifest: Value; text?: string }[] {
  if (!kindOf(manifest).endsWith("List")) return [{ manifest, text }];
  // The items of a DeploymentList, as the API gives it, do not repeat their kind.
  const head = { apiVersion: at(manifest, ["apiVersion"]) ?? null, kind: kindOf(manifest).slice(0, -"List".length) };
  return asList(at(manifest, ["items"])).flatMap((item) => objectsIn({ ...head, ...asDict(item) }));
}

function linesOf(manifest: Value, text = ""): string[] {
  const lines = text.replace(/\n$/, "").split("\n");
  const nested = Source.tryParse(["it:", ...indented(lines, 2), ""].join("\n"));
  return same(at(nested?.value, ["it"]), manifest) && !/^\s*\{/.test(text) ? lines : renderLines(manifest);
}

/** The places where a manifest names another object. */
function mentionsIn(value: Value | undefined, path: Path = []): { kind: string; name: Value; path: Path }[] {
  const last = path.findLast((step) => typeof step === "string") ?? "";
  const [kind, key] = Object.hasOwn(mentions, last) ? (mentions[last] ?? []) : [];
  const name = key ? at(value, [key]) : value;
  const own = kind && typeof name === "string" ? [{ kind, name, path: key ? [...path, key] : path }] : [];
  return [...own, ...children(value).flatMap(([step, child]) => mentionsIn(child, [...path, step]))];
}

/** Links by a reference where the type has a link at that place, and else by a plain dependency. */
function link(draft: Draft, from: KubeObject, to: KubeObject, place?: Path): void {
  const path = place && [manifestKey, ...place];
  const declared = path && from.type.links.find((one) => one.property === dotted(path) && accepts(one, to.type.name));
  if (path && declared)
    draft.set([...propertiesPath(draft.value, from.name), ...path], referenceTo(draft.value, to.name, declared));
  addRequirement(draft, from.name, { target: to.name, property: declared?.property });
}

function linkEvident(draft: Draft, from: KubeObject, all: readonly KubeObject[]): void {
  const near = all.filter((to) => to !== from && meta(to.manifest, "namespace") === meta(from.manifest, "namespace"));
  for (const { kind, name, path } of mentionsIn(at(from.manifest, ["spec"]), ["spec"])) {
    const to = near.find(({ manifest }) => kindOf(manifest) === kind && meta(manifest, "name") === name);
    if (to) link(draft, from, to, path);
  }
  const selector = kindOf(from.manifest) === "Service" ? children(at(from.manifest, ["spec", "selector"])) : [];
  const selected = near.filter(({ manifest }) => {
    const pod = kindOf(manifest) === "Pod" ? manifest : at(manifest, ["spec", "template"]);
    return selector.length > 0 && selector.every(([key, value]) => same(at(pod, ["metadata", "labels", key]), value));
  });
  const byApp = selector.some(([key]) => key === "app") ? ["spec", "selector", "app"] : undefined;
  for (const to of selected) link(draft, from, to, to === selected[0] ? byApp : undefined);
}

/** A node for each object, and a mark for what is not one. */
export function fromKubernetes(catalog: Catalog, documents: readonly Source[]): { source: Source; skipped: string[] } {
  const skipped = new Set<string>();
  const objects = new Map<string, KubeObject>();
  const lines = ["node_templates:"];
  for (const { manifest, text } of documents.flatMap(({ value, text }) => objectsIn(value, text))) {
    const type = typeFor(catalog, manifest);
    if (!type) {
      skipped.add(isKubernetesObject(manifest) ? kindOf(manifest) : "?");
      continue;
    }
    const own =
      String(meta(manifest, "name") ?? "")
        .replace(/[^\p{L}\p{N}_-]+/gu, "-")
        .replace(/^[-_]+/, "")
        .slice(0, 36) || type.stem;
    const name =
      [own, `${own}-${type.stem}`].find((one) => !objects.has(one)) ?? freeName(own, (one) => objects.has(one));
    objects.set(name, { name, type, manifest });
    lines.push(
      `  ${renderScalar(name, defaultStyle, false)}:`,
      `    type: ${type.name}`,
      "    properties:",
      `      ${manifestKey}:`,
    );
    for (const line of indented(linesOf(manifest, text), 8)) lines.push(line);
  }
  const draft = new Draft(new Source(`${lines.join("\n")}\n`));
  const all = [...objects.values()];
  for (const object of all) {
    const manifest = [...propertiesPath(draft.value, object.name), manifestKey];
    draft.delete([...manifest, "status"]);
    for (const field of serverFields) draft.delete([...manifest, "metadata", field]);
    linkEvident(draft, object, all);
  }
  return { source: draft.finish().source, skipped: [...skipped] };
}
