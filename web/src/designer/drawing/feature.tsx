import { arrange, RequestError } from "../api";
import type { Alignment } from "../blueprint/arranging";
import { addNote } from "../blueprint/notes";
import type { Command, Designer, Feature } from "../feature";
import { Chunk } from "../loading/chunk";
import type { Session } from "../session";
import { requestImport } from "../types/importing";
import { say as types } from "../types/messages";
import { duplicate, listenToClipboard, pasteByMenu, takeByMenu } from "./clipboard";
import { DeleteDialog } from "./deleting";
import { say } from "./messages";
import { PointerWatch, spot } from "./pointer";
import "./drawing.css";

const arrangingChunk = new Chunk(() => import("../blueprint/arranging"));

const alignIcons: Record<Alignment, string> = {
  left: "align-start-vertical",
  center: "align-center-vertical",
  right: "align-end-vertical",
  top: "align-start-horizontal",
  middle: "align-center-horizontal",
  bottom: "align-end-horizontal",
};
const distributeIcons = { x: "align-horizontal-space-between", y: "align-vertical-space-between" };

async function autoLayout(session: Session): Promise<void> {
  await session.check();
  const { doc } = session.state;
  try {
    const [fresh, { applyLayout }] = await Promise.all([
      arrange(doc.toString(), session.origin()),
      arrangingChunk.load(),
    ]);
    if (session.state.doc !== doc) return session.tell({ tone: "warning", text: say.changedMeanwhile });
    if (!session.perform((change) => applyLayout(change, fresh))) return;
    // A new picture is fitted into the view.
    session.store.set({ pictures: session.state.pictures + 1 });
    if (session.state.doc !== doc) session.tell({ tone: "info", text: say.laidOut, undoable: true });
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    session.tell({ tone: "danger", text: error.message });
  }
}

/** How many nodes and notes are selected. */
function countSelected({ diagram, selected }: Session["state"]): number {
  if (selected.size === 0) return 0;
  return [...diagram.nodes, ...(diagram.notes ?? [])].filter(({ id }) => selected.has(id)).length;
}

export function drawing({ session }: Designer): Feature {
  listenToClipboard(session);
  const atLeast = (count: number) => () => countSelected(session.state) >= count;
  const lining: Command[] = [
    ...(Object.keys(alignIcons) as Alignment[]).map(
      (side): Command => ({
        ...{
          id: `align-${side}`,
          title: say.align[side],
          icon: alignIcons[side],
          group: "arrange",
          enabled: atLeast(2),
        },
        run: () =>
          void arrangingChunk
            .demand()
            .then(
              (loaded) => loaded && session.perform((change) => loaded.align(change, session.state.selected, side)),
            ),
      }),
    ),
    ...(["x", "y"] as const).map(
      (axis): Command => ({
        ...{ id: `distribute-${axis}`, title: say.distribute[axis], icon: distributeIcons[axis], group: "arrange" },
        enabled: atLeast(3),
        run: () =>
          void arrangingChunk
            .demand()
            .then(
              (loaded) =>
                loaded && session.perform((change) => loaded.distribute(change, session.state.selected, axis)),
            ),
      }),
    ),
  ];
  const onSelection = { group: "edit", menu: "selection", enabled: atLeast(1) } as const;
  const commands: Command[] = [
    {
      ...onSelection,
      id: "cut",
      title: say.cut,
      icon: "scissors",
      keys: ["mod+x"],
      nativeKeys: true,
      run: () => takeByMenu(session, "cut"),
    },
    {
      ...onSelection,
      id: "copy",
      title: say.copy,
      icon: "copy",
      keys: ["mod+c"],
      nativeKeys: true,
      run: () => takeByMenu(session, "copy"),
    },
    {
      id: "paste",
      title: say.paste,
      icon: "clipboard-paste",
      group: "edit",
      menu: "canvas",
      keys: ["mod+v"],
      nativeKeys: true,
      run: () => pasteByMenu(session),
    },
    {
      ...onSelection,
      id: "duplicate",
      title: say.duplicate,
      icon: "copy-plus",
      keys: ["mod+d"],
      run: () => duplicate(session),
    },
    {
      id: "add-note",
      title: say.addNote,
      icon: "sticky-note",
      group: "edit",
      menu: "canvas",
      keys: ["n"],
      run: () => session.perform((change) => addNote(change, spot().point)),
    },
    {
      id: "auto-layout",
      title: say.autoLayout,
      icon: "wand-sparkles",
      group: "arrange",
      menu: "canvas",
      keys: ["shift+l"],
      enabled: () => session.state.diagram.nodes.length > 0,
      run: () => void autoLayout(session),
    },
    {
      id: "import-profile",
      title: types.importTypes,
      icon: "package-plus",
      group: "edit",
      enabled: () => session.catalog.palette !== undefined,
      run: () => requestImport(session),
    },
    ...lining,
  ];

  return { commands, OverCanvas: PointerWatch, Dialogs: DeleteDialog };
}
