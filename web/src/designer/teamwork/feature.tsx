import { IconButton } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import type { Designer, Feature } from "../feature";
import { Chunk } from "../loading/chunk";
import { LoadedDialog } from "../loading/Loaded";
import type { Session } from "../session";
import { Company, TeamNotices } from "./Company";
import { TeamDialogs } from "./Dialogs";
import type { Editable } from "./files";
import { words } from "./messages";
import { Previewing } from "./previewing";
import { joinTeam } from "./team";
import "./preview.css";

const previewChunk = new Chunk(() => import("./PreviewPanel"));

function editable(session: Session): Editable {
  return {
    snapshot: () => session.snapshot(),
    replace: ({ "": text = "", ...others }) => {
      session.flush();
      session.files.change(session.editor, others, () => session.replaceText(text));
    },
    watch(listener) {
      session.files.watch(listener);
      let { doc } = session.state;
      session.store.subscribe(() => {
        if (doc === session.state.doc) return;
        doc = session.state.doc;
        listener();
      });
    },
  };
}

export function teamwork({ session, saving, opening }: Designer): Feature {
  const team = joinTeam(editable(session), saving, opening.unsaved);
  const previewing = new Previewing(session, saving);
  const file = { group: "file", menu: "toolbar" } as const;
  return {
    commands: [
      { ...file, id: "review", title: words.review, icon: "git-compare", run: () => saving.review() },
      { ...file, id: "preview", title: words.preview.title, icon: "eye", run: () => void previewing.open() },
      {
        ...file,
        id: "save-copy",
        title: words.saveCopy,
        icon: "copy",
        run: () => saving.ask({ kind: "name", purpose: "save" }),
      },
      {
        ...file,
        id: "discard-draft",
        title: words.discard,
        icon: "trash-2",
        enabled: () => saving.dirty,
        run: () => team.drafts.discard(),
      },
      {
        id: "catch-up",
        title: words.bringInNewest,
        icon: "git-merge",
        group: "file",
        enabled: () => (team.presence.state.company?.latest ?? 0) > saving.store.state.base.version,
        run: () => void saving.catchUp(),
      },
    ],
    InToolbar() {
      const open = useSlice(previewing.store, (state) => state.open);
      return (
        <>
          <Company team={team} />
          <IconButton
            icon="eye"
            label={words.preview.title}
            aria-expanded={open}
            onClick={() => (open ? previewing.close() : previewing.open())}
          />
        </>
      );
    },
    OverCanvas() {
      const open = useSlice(previewing.store, (state) => state.open);
      const templateId = useSlice(saving.store, (state) => state.base.id);
      return (
        <div className="team-layer">
          <TeamNotices team={team} />
          {open && (
            <LoadedDialog chunk={previewChunk} onMissing={() => previewing.close()}>
              {({ PreviewPanel }) => <PreviewPanel previewing={previewing} templateId={templateId} />}
            </LoadedDialog>
          )}
        </div>
      );
    },
    Dialogs: () => <TeamDialogs team={team} />,
  };
}
