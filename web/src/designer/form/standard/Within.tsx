import type { ReactNode } from "react";
import type { DiagramNode } from "../../../canvas/diagram";
import type { Problem } from "../../api";
import { placeOf } from "../../assist/place";
import { followReferences } from "../../blueprint/containment";
import { pathOf, referencesIn, requirementsOf } from "../../blueprint/references";
import { ownList } from "../../blueprint/requirements";
import { useSession, useSessionState } from "../../context";
import type { Session } from "../../session";
import type { Path, Value } from "../../text/value";
import { at, isDict } from "../../text/value";
import type { Scope } from "../functions";
import { type Subject, SubjectContext } from "../subject";
import { editWithin } from "./edits";

/** Where a problem is written, from a base, if it is inside that. */
export function pathWithin(session: Session, problem: Problem, base: Path): Path | undefined {
  const path = placeOf(session, problem)?.path;
  return path && base.every((step, depth) => step === path[depth]) ? path.slice(base.length) : undefined;
}

/** What SELF and HOST stand for in a node. */
export function keywordsOf({ state }: Session, node: DiagramNode): Scope["keywords"] {
  return { SELF: node.name, HOST: state.diagram.nodes.find(({ id }) => id === node.parent)?.name };
}

function namedBy(root: Value, node: DiagramNode): string[] {
  return [...requirementsOf(root, node), ...referencesIn(root, at(root, pathOf(root, node)))].map((it) => it.target);
}

interface Props {
  node: DiagramNode;
  /** Where the paths of the fields start, if not at the node. */
  base?: Path;
  keywords: Scope["keywords"];
  children: ReactNode;
}

/** For fields anywhere in a standard node, or in a relationship template that it uses. */
export function Within({ node, base: given, keywords, children }: Props) {
  const session = useSession();
  const root = useSessionState((state) => state.source.value);
  const base = given ?? pathOf(root, node);
  const subject: Subject = {
    base,
    node,
    type: session.catalog.get(node.type, node.name),
    keywords,
    problems: useSessionState((state) => state.problems).flatMap((problem) => {
      // Finding a place costs a parse, which the problems of other nodes are spared.
      const path = (!problem.node || problem.node === node.name) && pathWithin(session, problem, base);
      return path ? { field: path.join("."), problem } : [];
    }),
    edit(change, path, value) {
      const { draft } = change;
      const owner = change.node(node.id);
      const before = namedBy(draft.value, owner);
      if (path[0] === "requirements") ownList(draft, owner.name);
      editWithin(draft, given ?? pathOf(draft.value, owner), path, value);
      // Other tools want a relationship's long form to say its type, even the one that the requirement has anyway.
      const relationship = [...pathOf(draft.value, owner), ...path.slice(0, 4)];
      const usual = subject.type?.links.find(({ property }) => property === path[2])?.relationship;
      const untyped = isDict(draft.get(relationship)) && draft.get([...relationship, "type"]) === undefined;
      if (path[3] === "relationship" && path.length > 5 && value !== undefined && untyped && usual) {
        draft.set([...relationship, "type"], usual, ["properties", "interfaces"]);
      }
      const after = namedBy(draft.value, owner);
      const added = after.filter((name) => !before.includes(name));
      if (after.join() !== before.join()) followReferences(change, node.id, added);
    },
  };
  return <SubjectContext value={subject}>{children}</SubjectContext>;
}
