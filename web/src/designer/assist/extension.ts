import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { Prec, StateEffect } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import { learnDefinitions } from "../form/standard/definitions";
import type { Session } from "../session";
import { completions } from "./completion";
import { fixTooltip, helpTooltip } from "./hover";

/** Gives the session's editor completion, and help and quick fixes on hover. */
export function assist(session: Session): void {
  void learnDefinitions(session);
  session.editor.dispatch({
    effects: StateEffect.appendConfig.of([
      autocompletion({ override: [completions(session)], icons: false }),
      hoverTooltip(fixTooltip(session), { hideOnChange: true }),
      hoverTooltip(helpTooltip(session), { hideOnChange: true }),
      Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
    ]),
  });
}
