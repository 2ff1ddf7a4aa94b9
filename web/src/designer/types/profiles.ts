// Choosing a profile to import. The JSON is that of server/console/profiles.go.

import { inPageLanguage } from "../../canvas/language";
import { RequestError, request } from "../api";
import { catalogProfile, importProfile, importsOf } from "../blueprint/importing";
import { syntaxOf, versionKey } from "../blueprint/syntax";
import { pickFrom } from "../keyboard/picker";
import { remembered } from "../keyboard/remembered";
import type { Session } from "../session";

interface Listing {
  /** A profile with no version can be imported by any. */
  profiles: { name: string; description: string; toscaVersion: string }[];
  manage: string;
}

const say = inPageLanguage(
  {
    title: "Import the types of a profile",
    imported: "Already imported",
    otherFamily: (family: string) => `It is written in ${family}`,
    upload: "Upload a profile…",
    done: (name: string) => `Imported ${name}. Its types are in the palette.`,
  },
  {
    title: "导入 Profile 中的类型",
    imported: "已导入",
    otherFamily: (family) => `它是用 ${family} 编写的`,
    upload: "上传 Profile…",
    done: (name) => `已导入 ${name}，其类型已加入元素面板。`,
  },
);

export async function chooseProfile(session: Session): Promise<void> {
  const listing = await request<Listing>("/designer/api/profiles").catch((error) => {
    if (!(error instanceof RequestError)) throw error;
    session.tell({ tone: "danger", text: error.message });
  });
  if (!listing) return;
  session.readText();
  const root = session.state.source.value;
  const items = listing.profiles.map(({ name, description, toscaVersion }) => {
    const { family } = syntaxOf(toscaVersion ? { [versionKey]: toscaVersion } : root);
    const misfit = family === syntaxOf(root).family ? undefined : say.otherFamily(family);
    const icon = name === catalogProfile ? "cloud" : "package";
    return {
      key: name,
      title: name,
      detail: description,
      icon,
      refused: importsOf(root).includes(name) ? say.imported : misfit,
    };
  });
  const chosen = await pickFrom({
    title: say.title,
    items: [...items, { key: "", title: say.upload, icon: "upload" }],
  });
  if (chosen?.key === "") window.open(listing.manage, "_blank", "noopener");
  else if (chosen) {
    remembered.set({ drawerTab: "palette" });
    session.perform((change) => {
      importProfile(change.draft, chosen.key);
      change.remark = say.done(chosen.key);
    });
  }
}
