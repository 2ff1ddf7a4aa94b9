import { Icon } from "../../canvas/Icon";
import { inPageLanguage } from "../../canvas/language";
import { useSlice } from "../../canvas/store";
import type { Designer, Feature } from "../feature";
import { Chunk } from "../loading/chunk";
import { LoadedDialog } from "../loading/Loaded";

const dialogChunk = new Chunk(() => import("./FilesDialog"));
const title = inPageLanguage<string>("Files", "文件");

export function packageFiles({ session, saving }: Designer): Feature {
  const { files } = session;
  const open = () => {
    session.flush();
    session.tell();
    files.show();
  };
  return {
    commands: [{ id: "files", title, icon: "folder-closed", group: "go", run: open }],
    InToolbar() {
      const count = useSlice(files.store, ({ entries }) => Object.keys(entries).filter((it) => files.has(it)).length);
      return (
        <button type="button" className="button ghost small" onClick={open}>
          <Icon name="folder-closed" />
          {title}
          {count > 0 && <span className="muted">{count}</span>}
        </button>
      );
    },
    Dialogs() {
      if (!useSlice(files.store, (state) => state.shown)) return null;
      return (
        <LoadedDialog chunk={dialogChunk} onMissing={() => files.store.set({ shown: undefined })}>
          {({ FilesDialog }) => <FilesDialog title={title} saving={saving} />}
        </LoadedDialog>
      );
    },
  };
}
