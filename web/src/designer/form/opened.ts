import { Store } from "../../canvas/store";
import { syntaxOf } from "../blueprint/syntax";
import type { Value } from "../text/value";

export const sections = ["inputs", "outputs", "mappings", "conditions"] as const;
export type Section = (typeof sections)[number];

export const sectionsOf = (root: Value) => sections.filter((section) => syntaxOf(root).sections.includes(section));

/** The section that the dialog of inputs and outputs shows, if it is open, and the entry that is unfolded in it. */
export const opened = new Store<{ section?: Section; name?: string }>({});

export function openDeclarations(section?: Section, name?: string): void {
  opened.set({ section, name });
}

export const sectionIcons: Record<Section, string> = {
  inputs: "text-cursor-input",
  outputs: "log-out",
  mappings: "table-2",
  conditions: "git-branch",
};
