import { ReactFlowProvider } from "@xyflow/react";
import { createRoot } from "react-dom/client";
import { OverlayContext } from "../canvas/overlay";
import { App } from "./App";
import { type Opening, RequestError, request } from "./api";
import { viewing } from "./board/feature";
import { Catalog } from "./catalog";
import { SessionContext } from "./context";
import { drawing } from "./drawing/feature";
import { packageFiles } from "./files/feature";
import { forms } from "./form/feature";
import { keyboard } from "./keyboard/feature";
import { tellOfMissingChunks } from "./loading/chunk";
import { nesting } from "./nesting/feature";
import { FeaturesContext } from "./Slot";
import { Saving } from "./saving";
import { Session } from "./session";
import { teamwork } from "./teamwork/feature";
import { lossless } from "./text/feature";
import type { BuiltinTypes } from "./types/builtin";
import "./styles/index.css";

const opening: Opening = JSON.parse(document.getElementById("designer-opening")?.textContent ?? "");
const element = document.getElementById("designer") as HTMLElement;

function start({ types, services }: BuiltinTypes): void {
  const session = new Session(opening, new Catalog(types, services));
  tellOfMissingChunks(session);
  const saving = new Saving(session, opening.base);
  session.base = () => saving.store.state.base;
  const designer = { session, saving, opening };
  const features = {
    // Of two commands with one key, the first that is enabled runs.
    nesting: nesting(designer),
    keyboard: keyboard(designer),
    viewing: viewing(designer),
    drawing: drawing(designer),
    lossless: lossless(designer),
    forms: forms(designer),
    files: packageFiles(designer),
    teamwork: teamwork(designer),
  };

  window.addEventListener("beforeunload", (event) => {
    if (saving.atRisk || session.state.unfinished.size > 0) event.preventDefault();
  });

  createRoot(element).render(
    <SessionContext value={session}>
      <OverlayContext value={session.overlay}>
        <ReactFlowProvider>
          <FeaturesContext value={features}>
            <App saving={saving} />
          </FeaturesContext>
        </ReactFlowProvider>
      </OverlayContext>
    </SessionContext>,
  );
}

request<BuiltinTypes>(opening.types.url).then(start, (error) => {
  if (!(error instanceof RequestError)) throw error;
  createRoot(element).render(
    <p className="empty" role="alert">
      {error.message}
    </p>,
  );
});
