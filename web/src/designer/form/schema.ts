// What the keys of a blueprint are for, outside the properties of its elements.
import type { Value } from "../text/value";
import type { FieldType } from "./fieldType";
import { words } from "./messages";

const key = (name: string, type: FieldType["type"], en: string, zh: string, more?: Partial<FieldType>): FieldType => ({
  name,
  type,
  help: { en, zh },
  literal: true,
  ...more,
});
const each = (properties: FieldType[]): Partial<FieldType> => ({ item: { type: "object", literal: true, properties } });
const description = key("description", "string", "What it is for.", "用途说明。");
const metadata = key("metadata", "any", "Kept for tools, such as the designer.", "供设计器等工具使用。");

const pickers =
  "ECS.Image.Id ECS.AvailabilityZone.Name ECS.KeyPair.Name ECS.KeyPair.PublicKey EVS.Volume.Type.Name VPC.VPC.Id " +
  "VPC.Subnet.Id VPC.Subnet.All.Id VPC.SecurityGroup.Id VPC.EIP.Id VPC.EIP.Spec.Name CCE.Cluster.Id " +
  "CCE.Node.Flavor.Name CCI.Namespace.Name CCI.Volume.Type.Name Common.PeriodType Common.PeriodNum";
export const inputTypes = [
  ...["string", "integer", "float", "boolean", "password", "ip", "enum", "list", "map"],
  ...pickers.split(" ").map((name) => `HuaweiCloud.${name}`),
];

export const constraintTypes = Object.entries(words.rules).map(([name, [label = ""]]): FieldType => {
  const field = { name, label, literal: true };
  if (name === "in_range") return { ...field, type: "list", item: { type: "float", literal: true }, blank: [1, 10] };
  if (/values|chars|within/.test(name)) {
    return { ...field, type: "list", item: { type: "any", literal: true }, blank: [""] };
  }
  if (name === "regex") return { ...field, type: "string", blank: "^.*$" };
  return name === "equal" ? { ...field, type: "any" } : { ...field, type: "float", blank: 1 };
});

/** How a value of a type of input is edited. */
export function valueType(name: Value | undefined): FieldType {
  if (name === undefined) return { type: "any" };
  if (name === "list" || name === "map") return { type: name, item: { type: "any", literal: true } };
  return { type: name === "integer" || name === "float" || name === "boolean" ? name : "string" };
}

const inputKeys = [
  key("type", "string", "The kind of value that it takes.", "取值的类型。", { choices: inputTypes }),
  key("default", "any", "Without a default, a value must be given.", "没有默认值时，部署时必须填写。"),
  key("label", "string", "The heading that it stands under in the deploy form.", "它在部署表单中所属的分组。"),
  description,
  key("constraints", "object", "Rules that the value must meet.", "取值须满足的规则。", {
    properties: constraintTypes,
  }),
  key("invisible", "boolean", "Keeps the value secret.", "对取值保密。"),
  key("required", "boolean", "False lets it be left empty.", "为 false 时可以留空。"),
  key("advanced", "boolean", "Folded away in the deploy form. It needs a default.", "在部署表单中折叠，须有默认值。"),
  key("immutable", "boolean", "Not meant to change on update.", "更新时不应修改。"),
];

const elementKeys = [
  key("type", "string", "What kind of element this is.", "元素的类型。", { required: true }),
  key("properties", "object", "Its settings.", "元素的配置。"),
  key("condition", "string", "It is created only if this is true.", "仅当此条件成立时才创建。"),
  description,
  metadata,
];

export const requirementType: FieldType = {
  type: "object",
  literal: true,
  properties: [key("node", "string", "The element that is created first.", "须先创建的元素。")],
};

const table: FieldType = { type: "map", literal: true, item: { type: "any", literal: true } };

export const sectionTypes = {
  inputs: key("inputs", "map", "Values that the deploy form asks for.", "部署表单要求填写的值。", each(inputKeys)),
  outputs: key(
    "outputs",
    "map",
    "Values that the stack reports once it is deployed.",
    "堆栈部署后给出的值。",
    each([
      key("value", "any", "A literal or a function.", "字面值或函数。", { literal: false, required: true }),
      description,
    ]),
  ),
  mappings: key(
    "mappings",
    "map",
    "Tables with two levels of keys, such as an image for each region. get_in_map reads them.",
    "两级键的查找表，例如每个区域的镜像。用 get_in_map 读取。",
    { item: { type: "map", literal: true, item: table } },
  ),
  conditions: key(
    "conditions",
    "map",
    "Tests on inputs. They decide whether an element is created, or which value cond_if gives.",
    "对输入的判断，用来决定是否创建某个元素，或 cond_if 取哪个值。",
    { item: { type: "boolean" } },
  ),
};

export const blueprintType: FieldType = {
  type: "object",
  literal: true,
  properties: [
    key("tosca_definitions_version", "string", "The language of this file.", "本文件所用的语言。", {
      required: true,
      choices: ["huaweicloud_tosca_version_1_0", "cloud_tosca_version_1_0"],
    }),
    description,
    ...Object.values(sectionTypes),
    key(
      "node_templates",
      "map",
      "The elements to create.",
      "要创建的元素。",
      each([...elementKeys, key("requirements", "list", "The elements that it waits for.", "它所依赖的元素。")]),
    ),
    key(
      "policies",
      "map",
      "Services that apply to other elements.",
      "作用于其他元素的服务。",
      each([...elementKeys, key("targets", "list", "The elements that it applies to.", "它所作用的元素。")]),
    ),
    metadata,
  ],
};
