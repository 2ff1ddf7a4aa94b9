import type { Change } from "../blueprint/change";
import { pathOf } from "../blueprint/references";
import type { Draft } from "./draft";

export interface SharingQuestion {
  anchors: readonly string[];
  /** With no reach, the edit is dropped. */
  answer(reach?: "everywhere" | "here"): void;
}

export const listed = (anchors: readonly string[]): string => anchors.map((name) => `&${name}`).join(", ");

/** A finished change as it would be in every use of the anchors that it touches, if it touches any. */
export function everyUse({ draft, scene }: Change): { draft: Draft; anchors: string[] } | undefined {
  // A node's metadata holds its identity, which no other node may be given.
  return draft.everywhere(() => scene.descendants().map((node) => [...pathOf(draft.value, node), "metadata"]));
}
