// Copy, cut, paste and duplicate.
import type { Diagram } from "../../canvas/diagram";
import { arrange, RequestError } from "../api";
import { copyOf } from "../blueprint/copying";
import { hasLayout } from "../blueprint/layout";
import type { Destination, Pasted } from "../blueprint/pasting";
import { ownersIn, pathOf } from "../blueprint/references";
import { Scene } from "../blueprint/scene";
import { typingPlaces } from "../keyboard/keys";
import { Chunk } from "../loading/chunk";
import type { Session } from "../session";
import type { Source } from "../text/source";
import { at } from "../text/value";
import { lastCut, requestDelete } from "./deleting";
import { say } from "./messages";
import { spot } from "./pointer";

const pasteChunk = new Chunk(() =>
  Promise.all([import("../blueprint/clip"), import("../blueprint/pasting"), import("../blueprint/cutting")]),
);

type Taking = "copy" | "cut";

function selectionAsText(session: Session) {
  session.flush();
  session.readText();
  const { source, diagram, selected } = session.state;
  return copyOf(source, diagram, selected);
}

function taken(session: Session, how: Taking, count: number): void {
  if (how === "cut") requestDelete(session, "cut");
  else session.tell({ tone: "info", text: say.copied(count) });
}

const listed = (names: string[]) => names.slice(0, 8).join(", ") + (names.length > 8 ? "…" : "");

/** The server's layout for a clip that has none. Without an answer, its nodes just take the first free places. */
async function layoutFor(source: Source): Promise<Diagram | undefined> {
  if (hasLayout(source.value) || ownersIn(source.value).length < 2) return undefined;
  return arrange(source.text).catch((error) => (error instanceof RequestError ? undefined : Promise.reject(error)));
}

async function insert(session: Session, text: string, destination: Destination): Promise<void> {
  const loaded = await pasteChunk.demand();
  if (!loaded) return;
  const [{ readClip }, { paste }, { restoreUses }] = loaded;
  let clip: ReturnType<typeof readClip> | undefined;
  // This writes nothing: it is for the refusals to be told as any gesture's are.
  session.perform((change) => {
    clip = readClip(change.catalog, text, change.draft.value);
  });
  if (!clip) return;
  const { source, skipped } = clip;
  const types = ownersIn(source.value).map((owner) =>
    String(at(source.value, [...pathOf(source.value, owner), "type"])),
  );
  const [drawn, learnt] = await Promise.all([layoutFor(source), session.provided.learn(types)]);
  if (!learnt) return;
  let pasted: Pasted = { count: 0, dropped: [] };
  const done = session.perform((change) => {
    const present = new Set(session.state.diagram.nodes.map(({ id }) => id));
    pasted = paste(change, source, destination, drawn);
    if (lastCut.state.cut) restoreUses(change, lastCut.state.cut, present);
  });
  if (!done) return;
  const { wanted, pictures } = session.state;
  if (drawn) session.store.set({ pictures: pictures + 1, wanted: undefined });
  else if (wanted) session.store.set({ wanted: { ...wanted, withSelection: true } });
  const remarks = [
    ...(skipped.length > 0 ? [say.skipped(listed(skipped))] : []),
    ...(pasted.differing ? [say.differing(listed(pasted.differing))] : []),
    ...(pasted.dropped.length > 0 ? [say.dropped(listed(pasted.dropped))] : []),
  ];
  if (remarks.length === 0) return;
  session.tell({ tone: "warning", text: [say.pasted(pasted.count), ...remarks].join(" "), undoable: true });
}

/** Into the one selected node's container, or with no selection the one under the pointer. */
function destinationOf({ state: { diagram, selected } }: Session): Destination {
  const { point, pointed } = spot();
  const under = selected.size === 0 && pointed ? new Scene(diagram).at(point, () => true)?.id : undefined;
  return { point, under: selected.size === 1 ? [...selected][0] : under };
}

export function duplicate(session: Session): void {
  const copy = selectionAsText(session);
  const [only, ...others] = session.state.selected;
  if (copy) void insert(session, copy.text, { under: others.length === 0 ? only : undefined });
}

const refused = (session: Session) => () => session.tell({ tone: "warning", text: say.noClipboard });

/** For a menu, which has no clipboard event. Browsers allow it only on a secure page, and may ask. */
export function takeByMenu(session: Session, how: Taking): void {
  const copy = selectionAsText(session);
  if (!copy) return;
  const write = async () => navigator.clipboard.writeText(copy.text);
  write().then(() => taken(session, how, copy.count), refused(session));
}

export function pasteByMenu(session: Session): void {
  const destination = destinationOf(session);
  const read = async () => navigator.clipboard.readText();
  read().then((text) => insert(session, text, destination), refused(session));
}

/** Takes the browser's clipboard events, unless they are about text. */
export function listenToClipboard(session: Session): void {
  const isTyping = () => document.activeElement?.closest(`${typingPlaces}, dialog`);
  for (const how of ["copy", "cut"] as const) {
    document.addEventListener(
      how,
      (event) => {
        const selection = getSelection();
        // The editor keeps its selection after the canvas has taken the focus.
        const aboutText = selection?.toString() && !document.activeElement?.closest(".board");
        const copy = isTyping() || aboutText ? undefined : selectionAsText(session);
        if (!copy) return;
        event.preventDefault();
        event.stopPropagation();
        event.clipboardData?.setData("text/plain", copy.text);
        taken(session, how, copy.count);
      },
      { capture: true },
    );
  }
  document.addEventListener(
    "paste",
    (event) => {
      if (isTyping()) return;
      event.preventDefault();
      event.stopPropagation();
      void insert(session, event.clipboardData?.getData("text/plain") ?? "", destinationOf(session));
    },
    { capture: true },
  );
}
