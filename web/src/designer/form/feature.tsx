import { Icon } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import { useSession } from "../context";
import type { Command, Designer, Feature } from "../feature";
import { Chunk } from "../loading/chunk";
import { LoadedDialog } from "../loading/Loaded";
import { openWith } from "../loading/typeAhead";
import type { Session } from "../session";
import { nodeFormChunk } from "./nodeFormChunk";
import { openDeclarations, opened, type Section, sectionIcons, sections, sectionsOf } from "./opened";
import { titles } from "./titles";

const declarationsChunk = new Chunk(() => import("./DeclarationsDialog"));
const offerChunk = new Chunk(() => import("../assist/offer"));
const assistChunk = new Chunk(() => import("../assist/extension"));

function Dialogs() {
  const section = useSlice(opened, (state) => state.section);
  if (!section) return null;
  return (
    <LoadedDialog chunk={declarationsChunk} onMissing={() => openDeclarations()}>
      {({ DeclarationsDialog }) => <DeclarationsDialog section={section} />}
    </LoadedDialog>
  );
}

function InToolbar() {
  const session = useSession();
  const open = () => {
    session.flush();
    openDeclarations("inputs");
  };
  return (
    <button type="button" className="button ghost small" onClick={open}>
      <Icon name="sliders-horizontal" />
      {titles.declarations}
    </button>
  );
}

/** Fetches completion and tooltips once the text is pointed at or typed in. */
function assistAtFirstUse(session: Session): void {
  const { dom } = session.editor;
  const waiting = new AbortController();
  const { signal } = waiting;
  let pointer: MouseEvent | undefined;
  const follow = (event: MouseEvent) => {
    pointer = event;
  };
  dom.addEventListener("mousemove", follow, { signal });
  const fetchAndAssist = async ({ type }: Event) => {
    const loaded = await (type === "focusin" ? assistChunk.demand() : assistChunk.loadQuietly());
    if (!loaded || signal.aborted) return;
    waiting.abort();
    loaded.assist(session);
    // Tooltips start from a move, which a pointer that came to rest meanwhile will not make.
    if (pointer && dom.matches(":hover")) {
      document.elementFromPoint(pointer.clientX, pointer.clientY)?.dispatchEvent(new MouseEvent("mousemove", pointer));
    }
  };
  for (const event of ["pointerenter", "focusin"]) dom.addEventListener(event, fetchAndAssist, { signal });
}

export function forms({ session }: Designer): Feature {
  // Nearly any action leads to a node's form, so the first one fetches it.
  for (const event of ["pointerdown", "keydown"]) {
    addEventListener(event, () => nodeFormChunk.loadQuietly(), { once: true, capture: true });
  }
  assistAtFirstUse(session);
  const edit = (section: Section): Command => ({
    id: `form.${section}`,
    title: titles.edit[section],
    icon: sectionIcons[section],
    group: "go",
    enabled: () => sectionsOf(session.state.source.value).includes(section),
    run: () => openDeclarations(section),
  });
  const fix: Command = {
    id: "form.fix",
    title: titles.quickFix,
    icon: "wand-sparkles",
    group: "edit",
    keys: ["mod+."],
    whileTyping: true,
    enabled: () => session.state.problems.length > 0,
    run: () => void openWith(offerChunk, (loaded) => loaded?.offerFixes(session)),
  };
  return { commands: [...sections.map(edit), fix], InToolbar, Dialogs };
}
