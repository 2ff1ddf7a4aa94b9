import { inPageLanguage } from "../../canvas/language";

const en = {
  create: "New file",
  upload: "Upload",
  path: "Path",
  newPath: "Path of the new file",
  blueprint: "The blueprint. Edit it on the canvas or in the text.",
  empty: "Scripts and files of types go here",
  emptyHelp:
    "They are checked, saved and deployed with the blueprint. Create one, drop some here, or add a script to an operation in a node's form.",
  download: "Download",
  remove: (path: string) => `Remove ${path}`,
  removed: (path: string, uses: number) => `Removed ${path}.${uses > 0 ? " The blueprint still names it." : ""}`,
  renamed: (uses: number): string => (uses > 0 ? "Renamed, in the blueprint too." : "Renamed."),
  uploaded: (count: number, replaced: number) =>
    `Added ${count === 1 ? "1 file" : `${count} files`}${replaced > 0 ? `, replacing ${replaced}` : ""}.`,
  notText: "This file is not text, or is too long to edit here. It is kept as it is.",
  textOf: (path: string) => `Text of ${path}`,
  badPath: "A path is like scripts/install.sh: names between single slashes, without colons, backslashes or “..”.",
  taken: (path: string) => `The package already has ${path}.`,
  tooMany: (most: number) => `A package has at most ${most} files.`,
  tooLarge: (megabytes: number) => `One save takes up to ${megabytes} MB of new files. Save first, or upload less.`,
  unreadable: (name: string) => `${name} could not be read. Folders cannot be uploaded: choose their files.`,
  starter: "The operation's inputs arrive as environment variables. Export a variable to set an output.",
  undo: "Undo",
  done: "Done",
};

const zh: typeof en = {
  create: "新建文件",
  upload: "上传",
  path: "路径",
  newPath: "新文件的路径",
  blueprint: "蓝图本身，请在画布或文本中编辑。",
  empty: "脚本和类型文件放在这里",
  emptyHelp: "它们随蓝图一起检查、保存和部署。可以新建文件、把文件拖到这里，或在节点表单中为操作添加脚本。",
  download: "下载",
  remove: (path) => `移除 ${path}`,
  removed: (path, uses) => `已移除 ${path}。${uses > 0 ? "蓝图中仍在引用它。" : ""}`,
  renamed: (uses) => (uses > 0 ? "已重命名，蓝图中的引用也已更新。" : "已重命名。"),
  uploaded: (count, replaced) => `已添加 ${count} 个文件${replaced > 0 ? `，其中 ${replaced} 个替换了原文件` : ""}。`,
  notText: "此文件不是文本，或者太大，无法在这里编辑。它会原样保留。",
  textOf: (path) => `${path} 的文本`,
  badPath: "路径形如 scripts/install.sh：各级名称以单个斜杠分隔，不能包含冒号、反斜杠或“..”。",
  taken: (path) => `包中已有 ${path}。`,
  tooMany: (most) => `一个包最多有 ${most} 个文件。`,
  tooLarge: (megabytes) => `每次保存最多可新增 ${megabytes} MB 文件。请先保存，或减少上传。`,
  unreadable: (name) => `无法读取 ${name}。不能上传文件夹，请选择其中的文件。`,
  starter: "操作的输入以环境变量的形式传入；导出同名变量即可设置输出。",
  undo: "撤销",
  done: "完成",
};

export const words = inPageLanguage(en, zh);
