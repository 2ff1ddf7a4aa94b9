import { byId } from "./dom";
import { LiveConnection } from "./live";
import { fetchFragment, refresher } from "./requests";

const LEAVING_MS = 10_000;

/** Keeps a page connected to a websocket path, and says so when it is not. */
export function connectPage<Frame extends { type: string }>(
  path: () => string,
  onFrame: (frame: Frame) => void,
  onOutdated = () => location.reload(),
): void {
  // Apply outdates the very page that it was pressed on. Loading that again would cancel the way to the next.
  let leaving = false;
  const connection = new LiveConnection<Frame>({
    open: () => new WebSocket(location.origin.replace(/^http/, "ws") + path()),
    onFrame,
    onOutdated: () => leaving || onOutdated(),
    onConnected(connected) {
      byId("offline").hidden = connected;
      // A refused handshake does not say why. If the session has ended, any other request finds that out.
      if (!connected && navigator.onLine) fetchFragment("/engine").catch(() => undefined);
    },
  });
  connection.start();
  addEventListener("online", () => connection.start());
  addEventListener("pagehide", () => connection.stop());
  addEventListener("beforeunload", () => {
    leaving = true;
    // A download starts the same way, and the page stays.
    setTimeout(() => {
      leaving = false;
    }, LEAVING_MS);
  });
  addEventListener("pageshow", ({ persisted }) => {
    leaving = false;
    if (persisted) connection.start();
  });
}

export function watchStacks(): void {
  connectPage(() => "/stacks/live", refresher("results"));
}

/** The id of the node that a diagram:select event names, if any. */
export function selectedNode(event: Event): string | undefined {
  return (event as CustomEvent<{ id: string } | null>).detail?.id;
}

/** Marks what belongs to a node of the diagram, and returns it. */
export function highlight(root: HTMLElement, nodeId: string | undefined): HTMLElement[] {
  const rows = [...root.querySelectorAll<HTMLElement>(".entry[data-node-id], .events [data-node-id]")];
  return rows.filter((row) => row.toggleAttribute("data-selected", row.dataset.nodeId === nodeId));
}

export function followPlan(root: HTMLElement): void {
  // Not a reload: after a refused Apply, that would post the form again.
  const loadAgain = () => location.replace(root.dataset.page ?? "/");
  connectPage(
    () => root.dataset.plan ?? "",
    () => undefined,
    loadAgain,
  );
  root.addEventListener("diagram:select", (event) => {
    const changes = highlight(root, selectedNode(event));
    for (const change of changes) change.setAttribute("open", "");
    // Scrolling would carry off the panel that the diagram has just opened.
    if ((event as CustomEvent<{ remarks: boolean } | null>).detail?.remarks) return;
    changes[0]?.scrollIntoView({ block: "nearest" });
  });
  for (const finding of root.querySelectorAll<HTMLElement>("[data-reveal-node]")) {
    finding.addEventListener("click", () => {
      byId("diagram").dispatchEvent(new CustomEvent("diagram:reveal", { detail: finding.dataset.revealNode }));
      byId("diagram").scrollIntoView({ block: "center" });
    });
  }
}
