// The functions of standard TOSCA. The syntax says which of them a version has.
import { type Operand, operand, type Signature } from "../signature";

const node = operand("Node", "节点", "string", "node");
const key = operand("Key", "键", "any");
const text = operand("Text", "文本", "string");
const list = operand("List", "列表", "list");
const value = operand("Value", "值", "any");
const other = operand("Compared with", "比较对象", "any");
const number = operand("Number", "数值", "any");
const truth = operand("Condition", "条件", "boolean");
const whole = operand("List or map", "列表或映射", "any");

const gives = (en: string, zh: string, operands: Operand[], rest?: Operand): Signature => ({
  help: { en, zh },
  operands,
  rest,
});
const tests = (en: string, zh: string, operands = [value, other], rest?: Operand): Signature => ({
  ...gives(`True when ${en}.`, `${zh}时成立。`, operands, rest),
  test: true,
});

export const standardSignatures: Readonly<Record<string, Signature>> = {
  get_input: {
    ...gives("The value of an input.", "某个输入的值。", [operand("Input", "输入", "string", "input")], key),
    bare: true,
  },
  get_property: gives(
    "A property of a node, or of its capability.",
    "节点或其能力的某个属性。",
    [node, operand("Property", "属性", "string", "property")],
    key,
  ),
  get_attribute: gives(
    "An attribute of a deployed node.",
    "节点部署后的某个运行时属性。",
    [node, operand("Attribute", "运行时属性", "string", "attribute")],
    key,
  ),
  get_operation_output: gives("An output of a node's operation.", "节点某个操作的输出。", [
    node,
    operand("Interface", "接口", "string"),
    operand("Operation", "操作", "string"),
    operand("Output", "输出", "string"),
  ]),
  get_artifact: gives(
    "Where a node's artifact is on its host.",
    "节点的制品在主机上的位置。",
    [node, operand("Artifact", "制品", "string", "artifact")],
    value,
  ),
  get_nodes_of_type: {
    ...gives("The nodes of a type.", "某类型的所有节点。", [operand("Type", "类型", "string")]),
    bare: true,
  },
  concat: gives("Joins texts into one.", "把多段文本连成一段。", [text], text),
  join: gives("Joins a list's items into a text.", "把列表各项连成文本。", [
    list,
    operand("Delimiter", "分隔符", "string"),
  ]),
  token: gives("One part of a text, counted from 0.", "文本拆分后的一段，从 0 开始计数。", [
    text,
    operand("Separators", "分隔字符", "string"),
    operand("Index", "序号", "integer"),
  ]),
  value: gives("The value that is being validated.", "正在校验的值。", [], key),
  node_index: gives("Which of a node's count this is, from 0.", "这是该节点的第几个实例，从 0 开始。", []),
  relationship_index: gives("Which of a requirement's count this is.", "这是该需求的第几个关系。", []),
  available_allocation: gives("What is left of a capability's property.", "能力的某个属性尚未分配的量。", [node], key),
  length: gives("The length of a text, a list or a map.", "文本、列表或映射的长度。", [value]),
  union: gives("The items of any of the lists.", "各列表的并集。", [list], list),
  intersection: gives("The items of all of the lists.", "各列表的交集。", [list], list),
  sum: gives("Adds numbers.", "求和。", [number, number], number),
  difference: gives("Takes the second number from the first.", "第一个数减去第二个数。", [number, number]),
  product: gives("Multiplies numbers.", "求积。", [number, number], number),
  quotient: gives("Divides the first number by the second.", "第一个数除以第二个数。", [number, number]),
  remainder: gives("What is left after a division.", "相除的余数。", [number, number]),
  round: gives("The nearest whole number.", "最接近的整数。", [number]),
  floor: gives("Rounds down.", "向下取整。", [number]),
  ceil: gives("Rounds up.", "向上取整。", [number]),
  and: tests("all are true", "全部成立", [truth, truth], truth),
  or: tests("any is true", "任一成立", [truth, truth], truth),
  xor: tests("exactly one of two is true", "两者恰有一个成立", [truth, truth]),
  not: tests("a condition is false", "条件不成立", [truth]),
  equal: tests("two values are equal", "两个值相等"),
  greater_than: tests("the first is more", "前者较大"),
  greater_or_equal: tests("the first is not less", "前者不小于后者"),
  less_than: tests("the first is less", "前者较小"),
  less_or_equal: tests("the first is not more", "前者不大于后者"),
  valid_values: tests("a value is in a list", "值在列表中", [value, list]),
  matches: tests("a text matches a pattern", "文本匹配正则表达式", [text, operand("Pattern", "正则表达式", "string")]),
  has_prefix: tests("a text begins with another", "文本以另一段文本开头", [text, other]),
  has_suffix: tests("a text ends with another", "文本以另一段文本结尾", [text, other]),
  contains: tests("a text or a list contains another", "文本或列表包含另一个"),
  has_entry: tests("it has the entry", "含有该项", [whole, value]),
  has_key: tests("a map has the key", "映射含有该键", [whole, key]),
  has_all_entries: tests("it has all the entries", "含有全部各项", [whole, list]),
  has_all_keys: tests("a map has all the keys", "映射含有全部的键", [whole, list]),
  has_any_entry: tests("it has any of the entries", "含有任一项", [whole, list]),
  has_any_key: tests("a map has any of the keys", "映射含有任一键", [whole, list]),
};
