import { createContext, type ReactNode, useContext } from "react";
import type { DiagramNode } from "../../canvas/diagram";
import type { Problem } from "../api";
import type { Change } from "../blueprint/change";
import { prune } from "../blueprint/references";
import type { NodeType } from "../catalog";
import { useSession } from "../context";
import type { Path, Value } from "../text/value";
import type { Scope } from "./functions";

/** What a form is about: a node's properties, or any other part of the blueprint. */
export interface Subject {
  /** Where the paths of its fields start. */
  base: Path;
  node?: DiagramNode;
  type?: NodeType;
  /** The nodes that SELF and the other keywords of standard TOSCA stand for here. */
  keywords?: Scope["keywords"];
  /** Each problem with the dotted path of its field. */
  problems: readonly { field: string; problem: Problem }[];
  /** Sets or removes a value of this subject, whatever is selected by then. */
  edit(change: Change, path: Path, value: Value | undefined): void;
}

export const SubjectContext = createContext<Subject | undefined>(undefined);

export function useSubject(): Subject & { write(path: Path, value: Value | undefined): boolean } {
  const session = useSession();
  const subject = useContext(SubjectContext);
  if (!subject) throw new Error("no SubjectContext");
  return { ...subject, write: (path, value) => session.perform((change) => subject.edit(change, path, value)) };
}

function editBlueprint({ draft }: Change, path: Path, value: Value | undefined): void {
  if (value !== undefined) draft.set(path, value, path.length === 3 ? ["properties", "requirements", "metadata"] : []);
  else if (path[2] === "constraints") prune(draft, path, path.slice(0, 2));
  else draft.delete(path);
}

/** For fields whose paths start at the top of the blueprint. */
export function InBlueprint({ children }: { children: ReactNode }) {
  return <SubjectContext value={{ base: [], problems: [], edit: editBlueprint }}>{children}</SubjectContext>;
}

export function fieldId(path: Path): string {
  return `field-${path.join(".").replaceAll(" ", "%20")}`;
}

/** Focuses the field at a path, or the nearest one around it, once it has been drawn. */
export function focusField(path: Path): void {
  requestAnimationFrame(() => {
    const field = path
      .map((_, cut) => document.getElementById(fieldId(path.slice(0, path.length - cut))))
      .find(Boolean);
    (field?.querySelector<HTMLElement>("input, select, textarea") ?? field)?.focus();
    field?.scrollIntoView({ block: "nearest" });
  });
}
