import { inPageLanguage } from "../../canvas/language";

const elements = (count: number) => `${count} element${count === 1 ? "" : "s"}`;

const en = {
  copy: "Copy",
  cut: "Cut",
  paste: "Paste",
  duplicate: "Duplicate",
  addNote: "Add a note",
  autoLayout: "Auto layout",
  align: {
    left: "Align left edges",
    center: "Align centres",
    right: "Align right edges",
    top: "Align top edges",
    middle: "Align middles",
    bottom: "Align bottom edges",
  },
  distribute: { x: "Distribute horizontally", y: "Distribute vertically" },
  laidOut: "Laid out afresh.",
  changedMeanwhile: "The blueprint changed while it was being laid out. Try again.",
  copied: (count: number) => (count > 0 ? `Copied ${elements(count)} as YAML.` : "Copied as YAML."),
  pasted: (count: number) => `Added ${elements(count)}.`,
  dropped: (names: string) => `References to ${names} were left out, as nothing here matches.`,
  skipped: (kinds: string) => `There is no element for these kinds, so they were left out: ${kinds}.`,
  noClipboard: "The browser does not let this page use the clipboard from a menu. Use the keyboard shortcut.",
  differing: (names: string) => `This blueprint already has ${names}, so the copied definitions of them were left out.`,
  whichProperty: "Link by which property?",
  whichRequirement: "Which requirement does this line fulfil?",
  onlyDependency: (from: string, to: string) =>
    `No requirement of ${from} fits ${to}, so the line is a plain dependency.`,
  keysKept: (name: string, requirement: string) =>
    `${name}'s requirement ${requirement} names no node now. Its other keys stay, for the next node that you link.`,
  reads: (property: string, name: string) => `${property} now takes its value from ${name}.`,
  movesInto: (name: string) => `Moves it into ${name}`,
  replaces: "Replaces its value",
  addLinked: (name: string) => `Add an element linked to ${name}`,
  deleting: {
    title: (name: string) => `Delete ${name}?`,
    titleOfSeveral: (count: number) => `Delete ${elements(count)}?`,
    contained: "Deleted with it",
    references: "References that are cleared",
    policyTargets: "Policies that lose a target",
    outputs: "Outputs that are removed",
    others: "Also removed, or written out if a copy",
    required: "Required, left empty",
    more: (count: number) => `and ${count} more`,
    undoable: "You can undo this.",
    confirm: "Delete",
  },
  cutting: {
    title: (name: string) => `Cut ${name}?`,
    titleOfSeveral: (count: number) => `Cut ${elements(count)}?`,
    contained: "Cut with it",
    undoable: "Paste it back before you cut again or leave this page, and these are restored.",
    confirm: "Cut",
  },
  refuse: {
    toPolicy: (name: string) => `${name} is a policy, and cannot be the target of another.`,
    target: (policy: string, name: string, types: readonly string[]) =>
      `${policy} cannot apply to ${name}. It applies to: ${types.join(", ")}.`,
    end: (name: string) => `This end of the line does not fit ${name}.`,
    nothingFits: (name: string) =>
      `No type links to ${name} by a property. End the line on an element to depend on it.`,
    noneFits: (from: string, to: string, needs: readonly string[]) =>
      needs.length > 0
        ? `${to} has no capability that ${from} needs. It needs: ${needs.join(", ")}.`
        : `The type of ${from} has no requirement that ${to} could fulfil.`,
    requirementFull: (name: string, requirement: string, most: number) =>
      `${name} can have the requirement ${requirement} at most ${most} times.`,
    capabilityFull: (name: string, requirement: string) =>
      `${name} already fulfils as many ${requirement} requirements as its type allows.`,
    matched: (from: string, to: string, requirement: string) =>
      `This line is not in the text: ${from}'s requirement ${requirement} names no node, and ${to} fits it. Draw a line from ${from} to choose one yourself.`,
    unwritten: (from: string, to: string) =>
      `This line follows from what ${from} takes from ${to}, or from a copy. Change it in the text.`,
    otherDialect: (from: string, to: string) =>
      `The clipboard holds ${from} elements, whose types and functions a blueprint in ${to} does not have.`,
    notPastable: "The clipboard holds neither blueprint elements nor Kubernetes objects.",
    brokenPaste: (line: number) => `The pasted YAML has a syntax error on line ${line}.`,
    tooMuch: (limit: number) =>
      `At most ${limit} elements can be pasted on the canvas at once. Paste them into the text.`,
    tooLong: "The pasted text is larger than a template may be (16 MB).",
  },
};

export const say = inPageLanguage(en, {
  copy: "复制",
  cut: "剪切",
  paste: "粘贴",
  duplicate: "创建副本",
  addNote: "添加便签",
  autoLayout: "自动布局",
  align: {
    left: "左对齐",
    center: "水平居中",
    right: "右对齐",
    top: "顶端对齐",
    middle: "垂直居中",
    bottom: "底端对齐",
  },
  distribute: { x: "水平等距分布", y: "垂直等距分布" },
  laidOut: "已重新布局。",
  changedMeanwhile: "布局期间蓝图有改动，请重试。",
  copied: (count) => (count > 0 ? `已将 ${count} 个元素复制为 YAML。` : "已复制为 YAML。"),
  pasted: (count) => `已添加 ${count} 个元素。`,
  dropped: (names) => `此处没有匹配的元素，已略去对 ${names} 的引用。`,
  skipped: (kinds) => `以下种类没有对应的元素，已略去：${kinds}。`,
  noClipboard: "浏览器不允许本页面通过菜单使用剪贴板，请使用快捷键。",
  differing: (names) => `此蓝图已有 ${names}，因此未带入复制来的同名定义。`,
  whichProperty: "通过哪个属性连接？",
  whichRequirement: "这条连线满足哪项需求？",
  onlyDependency: (from, to) => `${from} 没有与 ${to} 匹配的需求，因此这条连线是普通依赖。`,
  keysKept: (name, requirement) => `${name} 的需求 ${requirement} 已不再指定节点。其余的键仍然保留，供下次连线时使用。`,
  reads: (property, name) => `${property} 现在从 ${name} 取值。`,
  movesInto: (name) => `将移入 ${name}`,
  replaces: "将替换现有的值",
  addLinked: (name) => `添加与 ${name} 相连的元素`,
  deleting: {
    title: (name) => `删除 ${name}？`,
    titleOfSeveral: (count) => `删除 ${count} 个元素？`,
    contained: "一并删除",
    references: "将清除的引用",
    policyTargets: "将失去目标的策略",
    outputs: "将移除的输出",
    others: "一并移除（copy 则会展开）",
    required: "必填，将留空",
    more: (count) => `另有 ${count} 项`,
    undoable: "此操作可以撤销。",
    confirm: "删除",
  },
  cutting: {
    title: (name) => `剪切 ${name}？`,
    titleOfSeveral: (count) => `剪切 ${count} 个元素？`,
    contained: "一并剪切",
    undoable: "在再次剪切或离开本页之前粘贴回来，即可恢复这些内容。",
    confirm: "剪切",
  },
  refuse: {
    toPolicy: (name) => `${name} 是策略，不能作为其他策略的目标。`,
    target: (policy, name, types) => `${policy} 不能作用于 ${name}。它适用于：${types.join("、")}。`,
    end: (name) => `连线的这一端不能接到 ${name}。`,
    nothingFits: (name) => `没有可通过属性与 ${name} 相连的类型。将连线拖到某个元素上即可依赖它。`,
    noneFits: (from, to, needs) =>
      needs.length > 0
        ? `${to} 没有 ${from} 所需的能力。它需要：${needs.join("、")}。`
        : `${from} 的类型没有 ${to} 能满足的需求。`,
    requirementFull: (name, requirement, most) => `${name} 的需求 ${requirement} 最多只能出现 ${most} 次。`,
    capabilityFull: (name, requirement) => `${name} 满足的 ${requirement} 需求已达到其类型允许的上限。`,
    matched: (from, to, requirement) =>
      `这条连线不在文本中：${from} 的需求 ${requirement} 未指定节点，而 ${to} 与之匹配。从 ${from} 画一条连线即可自行指定。`,
    unwritten: (from, to) => `这条连线来自 ${from} 对 ${to} 的取值或来自 copy，请在文本中修改。`,
    otherDialect: (from, to) => `剪贴板中是 ${from} 的元素，${to} 蓝图没有它们的类型和函数。`,
    notPastable: "剪贴板中既没有蓝图元素，也没有 Kubernetes 对象。",
    brokenPaste: (line) => `粘贴的 YAML 第 ${line} 行有语法错误。`,
    tooMuch: (limit) => `一次最多可向画布粘贴 ${limit} 个元素。请粘贴到文本中。`,
    tooLong: "粘贴的文本超过了模板的大小上限（16 MB）。",
  },
});
