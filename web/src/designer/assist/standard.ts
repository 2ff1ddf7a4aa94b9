// The keys of a standard blueprint. It is described afresh for each path, as what a node takes depends on its type.
import { nodeNames } from "../blueprint/references";
import { sectionPath, syntaxOf, versionKey } from "../blueprint/syntax";
import { type Interface, isPolicyType, type NodeType, type Property } from "../catalog";
import type { FieldType } from "../form/fieldType";
import { keysAt, typeOfNode } from "../form/functions";
import { dataTypeNames, definitionOf, namesIn } from "../form/standard/definitions";
import { ruleNames } from "../form/standard/limits";
import type { Path } from "../text/value";
import type { Reading } from "./describe";
import { keynames } from "./keynames";

type Shape = Partial<FieldType>;

const key = (name: string, shape: Shape = {}): FieldType => ({
  name,
  type: shape.properties ? "object" : "any",
  help: keynames[name],
  literal: true,
  ...shape,
});
const keys = (names: string) => names.split(" ").map((name) => key(name));
const oneOf = (choices: readonly string[] = []): Shape => ({ type: "string", choices: [...choices] });
const mapOf = (item: Shape): Shape => ({ type: "map", item: { type: "object", literal: true, ...item } });
const listOf = (item: Shape): Shape => ({ ...mapOf(item), type: "list" });
const values: Shape = { type: "map", item: { type: "any" } };
const described = keys("description metadata");
const assigned = (properties?: readonly Property[] | null) =>
  key("properties", { properties: [...(properties ?? [])] });

function operation({ root, files }: Reading): Shape {
  const details = [
    key("primary", oneOf(files)),
    key("dependencies", listOf(oneOf(files))),
    key("timeout", { type: "integer" }),
    key("operation_host", oneOf(["SELF", "HOST", "SOURCE", "TARGET", "ORCHESTRATOR"])),
  ];
  const properties = [
    key("implementation", { choices: files, properties: details }),
    key("inputs", values),
    ...keys(syntaxOf(root).mapsOutputs ? "outputs description" : "description"),
  ];
  return { choices: files, properties };
}

function interfaces(reading: Reading, offered: readonly Interface[] = []): FieldType {
  const shape = (operations: Interface["operations"]): Shape => {
    const named = (operations ?? []).map(({ name, help }) => key(name, { ...operation(reading), help }));
    const listed = { ...mapOf(operation(reading)), properties: named };
    if (syntaxOf(reading.root).operations.length === 0)
      return { ...listed, properties: [...named, key("inputs", values)] };
    return { ...listed, properties: [key("operations", listed), key("inputs", values)] };
  };
  const properties = offered.map(({ name, operations }) => key(name, shape(operations)));
  return key("interfaces", { ...mapOf(shape([])), properties });
}

function relationship(reading: Reading, typeName: unknown): FieldType[] {
  const { definitions = {} } = reading;
  const type = definitionOf(definitions, "relationship_types", typeName);
  return [
    key("type", oneOf(namesIn(definitions, "relationship_types"))),
    assigned(type?.properties),
    interfaces(reading, type?.interfaces),
  ];
}

/** `path` leads to the item of `requirements` that is being read. */
function requirements(reading: Reading, path: Path, self: string, type: NodeType | undefined): FieldType {
  const { root, catalog, valueAt, definitions = {} } = reading;
  const properties = (type?.links ?? []).flatMap((link) => {
    if (!type || link.slot) return [];
    const here = [...path, link.property];
    const fits = (name: string) => catalog.fulfils(link, type.name, typeOfNode(reading, name)?.name ?? "");
    const choices = nodeNames(root).filter((name) => name !== self && fits(name));
    const offered = typeOfNode(reading, String(valueAt([...here, "node"])))?.capabilities ?? [];
    const asked = [link.capability, link.relationship].filter(Boolean).join(" · ");
    return key(link.property, {
      help: { en: asked, zh: asked },
      choices,
      properties: [
        key("node", oneOf(choices)),
        key("capability", oneOf(offered.map(({ name }) => name))),
        key("relationship", {
          choices: [
            ...keysAt(root, sectionPath(root, "relationship_templates")),
            ...namesIn(definitions, "relationship_types"),
          ],
          properties: relationship(reading, valueAt([...here, "relationship", "type"]) ?? link.relationship),
        }),
        ...keys(`node_filter ${syntaxOf(root).count ?? "occurrences"}`),
      ],
    });
  });
  return key("requirements", listOf({ properties }));
}

function typeNames({ root, catalog }: Reading, policies: boolean): string[] {
  return catalog.types.filter((type) => isPolicyType(type) === policies).map(({ name }) => catalog.written(root, name));
}

function artifacts({ files, definitions = {} }: Reading): FieldType {
  const properties = [key("type", oneOf(namesIn(definitions, "artifact_types"))), key("file", oneOf(files))];
  return key("artifacts", mapOf({ choices: files, properties: [...properties, ...keys("deploy_path description")] }));
}

/** `own` leads to the node, and `path` on into it. */
function node(reading: Reading, own: Path, path: Path): FieldType[] {
  const { root, catalog, valueAt } = reading;
  const name = String(own.at(-1));
  const type = catalog.get(String(valueAt([...own, "type"])), name) ?? typeOfNode(reading, name);
  const { count } = syntaxOf(root);
  return [
    key("type", { ...oneOf(typeNames(reading, false)), required: true }),
    assigned(type?.properties),
    key("attributes", { properties: (type?.attributes ?? []).map((attribute) => ({ ...attribute, type: "any" })) }),
    requirements(reading, path.slice(0, own.length + 2), name, type),
    key("capabilities", {
      properties: (type?.capabilities ?? []).map(({ name, types: [kind = ""], properties }) =>
        key(name, { help: { en: kind, zh: kind }, properties: [assigned(properties), key("attributes", values)] }),
      ),
    }),
    interfaces(reading, type?.interfaces),
    artifacts(reading),
    key("directives", listOf(oneOf(["substitute", "select"]))),
    key("copy", oneOf(nodeNames(root).filter((other) => other !== name))),
    ...(count ? [key(count, { type: "integer", literal: false })] : []),
    key("node_filter"),
    ...described,
  ];
}

/** The definition of an input, an output, a property or an attribute. */
function parameter({ root, definitions = {} }: Reading): FieldType[] {
  const { limits } = syntaxOf(root);
  const types = oneOf(dataTypeNames(root, definitions));
  const rules = listOf({ properties: ruleNames(root).map((name) => key(name)) });
  return [
    key("type", types),
    key("required", { type: "boolean" }),
    key(limits.key, limits.form === "list" ? rules : { literal: false }),
    ...["entry_schema", "key_schema"].map((name) => key(name, { ...types, properties: [key("type", types)] })),
    key("default"),
    ...described,
  ];
}

function body(reading: Reading, path: Path): FieldType[] {
  const { root, catalog, valueAt, definitions = {} } = reading;
  const { body, sections } = syntaxOf(root);
  const own = path.slice(0, body.length + (path[body.length] === "policies" ? 3 : 2));
  const typeName = valueAt([...own, "type"]);
  const nodes = nodeNames(root);
  const groups = keysAt(root, sectionPath(root, "groups"));
  const shapes: Record<string, () => Shape> = {
    inputs: () => mapOf({ properties: parameter(reading) }),
    outputs: () => mapOf({ properties: [key("value", { literal: false, required: true }), ...parameter(reading)] }),
    node_templates: () => mapOf({ properties: node(reading, own, path) }),
    relationship_templates: () => mapOf({ properties: [...relationship(reading, typeName), ...described] }),
    groups: () =>
      mapOf({
        properties: [
          key("type", oneOf(namesIn(definitions, "group_types"))),
          key("members", listOf(oneOf(nodes))),
          assigned(definitionOf(definitions, "group_types", typeName)?.properties),
          ...described,
        ],
      }),
    policies: () =>
      listOf(
        mapOf({
          properties: [
            key("type", oneOf(typeNames(reading, true))),
            key("targets", listOf(oneOf([...nodes, ...groups]))),
            assigned(catalog.get(String(typeName))?.properties),
            key("triggers"),
            ...described,
          ],
        }),
      ),
  };
  return [...sections.map((name) => key(name, name === path[body.length] ? shapes[name]?.() : {})), key("description")];
}

function typeSections(reading: Reading, path: Path): FieldType[] {
  const { catalog, valueAt, definitions = {} } = reading;
  const named = (section: string) => oneOf(namesIn(definitions, section));
  const definitionsOf = (name: string) => key(name, mapOf({ properties: parameter(reading) }));
  const [properties, attributes] = [definitionsOf("properties"), definitionsOf("attributes")];
  const parent = valueAt([...path.slice(0, 2), "derived_from"]);
  const inherited = catalog.get(String(parent)) ?? definitionOf(definitions, "relationship_types", parent);
  const nodeTypes = typeNames(reading, false);
  const needs = [
    key("capability", named("capability_types")),
    key("node", oneOf(nodeTypes)),
    key("relationship", named("relationship_types")),
    key(syntaxOf(reading.root).count ? "count_range" : "occurrences"),
  ];
  const offers = {
    ...named("capability_types"),
    properties: [key("type", named("capability_types")), key("properties")],
  };
  const own: Record<string, FieldType[]> = {
    node_types: [
      attributes,
      key("requirements", listOf(mapOf({ ...named("capability_types"), properties: needs }))),
      key("capabilities", mapOf(offers)),
      interfaces(reading, inherited?.interfaces),
      artifacts(reading),
    ],
    relationship_types: [attributes, interfaces(reading, inherited?.interfaces)],
    capability_types: [attributes],
    data_types: parameter(reading).filter(({ name = "" }) => /constraints|validation|_schema/.test(name)),
    artifact_types: keys("mime_type file_ext"),
    interface_types: [definitionsOf("inputs"), key("operations", mapOf(operation(reading)))],
    group_types: [key("members", listOf(oneOf(nodeTypes)))],
    policy_types: [key("targets", listOf(oneOf(nodeTypes))), key("triggers")],
  };
  const parents: Record<string, string[]> = {
    node_types: nodeTypes,
    policy_types: typeNames(reading, true),
    data_types: dataTypeNames(reading.root, definitions),
  };
  return Object.entries(own).map(([section, more]) => {
    const from = key("derived_from", oneOf(parents[section] ?? namesIn(definitions, section)));
    const common = section === "interface_types" ? [from] : [from, properties];
    return key(section, mapOf({ properties: [...common, ...more, key("version"), ...described] }));
  });
}

export function standardBlueprint(reading: Reading, path: Path): FieldType {
  const syntax = syntaxOf(reading.root);
  const choices = reading.files?.filter((file) => /\.ya?ml$/i.test(file));
  const imported = [syntax.imports?.profile, syntax.imports?.prefix, syntax.sigil && "url"].flatMap((name) =>
    name ? key(name, name === "url" || name === "file" ? oneOf(choices) : {}) : [],
  );
  const versions = ["tosca_2_0", ...[3, 2, 1, 0].map((minor) => `tosca_simple_yaml_1_${minor}`)];
  return key("", {
    properties: [
      key(versionKey, { ...oneOf(versions), required: true }),
      ...described,
      key("imports", listOf({ choices, properties: imported })),
      key(String(syntax.body[0]), { properties: body(reading, path) }),
      ...typeSections(reading, path),
      ...keys("dsl_definitions repositories"),
    ],
  });
}
