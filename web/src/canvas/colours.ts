// The theme's colours as plain values, for what is drawn without CSS: the painting, the minimap and exports.
import { useSyncExternalStore } from "react";
import { type DiagramNode, isFrame } from "./diagram";
import { markOf, troubleOf } from "./folding";
import type { Overlay } from "./overlay";
import { looks } from "./StateBadge";

export interface Look {
  fill: string;
  outline: string;
  dashed: boolean;
}

export class Colours {
  private readonly known = new Map<string, string>();

  /** A token of tokens.css, named without its dashes. One that does not exist gives the muted text colour. */
  get(token: string): string {
    return this.cached(token, () => {
      const probe = document.body.appendChild(document.createElement("span"));
      probe.style.color = `var(--${CSS.escape(token)}, var(--text-muted))`;
      const { color } = getComputedStyle(probe);
      probe.remove();
      return color;
    });
  }

  mix(token: string, share: number, ground: string): string {
    return this.cached(`${token} ${share} ${ground}`, () => {
      const [top = [], under = []] = [token, ground].map((name) =>
        this.get(name)
          .match(/[\d.]+/g)
          ?.map(Number),
      );
      const channels = [0, 1, 2].map((i) => Math.round((top[i] ?? 0) * share + (under[i] ?? 0) * (1 - share)));
      return `rgb(${channels.join(", ")})`;
    });
  }

  /** As nodes.css has it. A card that is too `small` for its icon takes the icon's colour. */
  look(node: DiagramNode, depth: number, overlay: Overlay, small: boolean): Look {
    const mark = markOf(overlay, node.id, node.folded);
    const tone = mark && looks[mark.state].tone;
    const trouble = troubleOf(overlay.troubles, node.id, node.folded)?.severity;
    const status = tone && tone !== "neutral" ? tone : trouble === "error" ? "danger" : trouble;
    const hue = status ?? (mark && small ? "edge" : node.policy ? "replace" : `category-${node.category}`);
    const dashed = Boolean(node.policy || node.unknown || node.undeployable);
    if (isFrame(node)) {
      const fill = depth % 2 === 0 ? this.mix(hue, 0.02, "surface") : this.mix(hue, 0.05, "canvas");
      return { fill, outline: this.mix(hue, status ? 1 : 0.38, "border"), dashed };
    }
    const fill = this.mix(hue, small ? (status ? 0.45 : 0.2) : status ? 0.07 : 0, "surface-raised");
    return { fill, outline: this.mix(hue, status || node.policy ? 1 : small ? 0.45 : 0, "border-strong"), dashed };
  }

  private cached(key: string, find: () => string): string {
    const colour = this.known.get(key) ?? find();
    this.known.set(key, colour);
    return colour;
  }
}

const darkQuery = "(prefers-color-scheme: dark)";
let current: { theme: string; colours: Colours } | undefined;

export function themeColours(): Colours {
  const theme = `${document.documentElement.dataset.theme} ${matchMedia(darkQuery).matches}`;
  if (current?.theme !== theme) current = { theme, colours: new Colours() };
  return current.colours;
}

function watchTheme(changed: () => void): () => void {
  const [media, observer] = [matchMedia(darkQuery), new MutationObserver(changed)];
  media.addEventListener("change", changed);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    media.removeEventListener("change", changed);
    observer.disconnect();
  };
}

export function useColours(): Colours {
  return useSyncExternalStore(watchTheme, themeColours);
}
