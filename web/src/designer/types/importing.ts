import { Chunk } from "../loading/chunk";
import type { Session } from "../session";

const profilesChunk = new Chunk(() => import("./profiles"));

export function requestImport(session: Session): void {
  void profilesChunk.demand().then((loaded) => loaded?.chooseProfile(session));
}
