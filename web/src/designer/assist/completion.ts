import { type Completion, type CompletionSource, pickedCompletion, startCompletion } from "@codemirror/autocomplete";
import { syntaxOf } from "../blueprint/syntax";
import { pick } from "../catalog";
import { signatureOf } from "../form/functions";
import type { Session } from "../session";
import { renderScalar } from "../text/render";
import { defaultStyle } from "../text/style";
import { at, type Path } from "../text/value";
import { cursorAfter } from "./cursor";
import { readingOf } from "./reading";
import { type Suggestion, suggestionsAt } from "./suggestions";

/** A part of a name. In standard TOSCA that may be a file's path, a function's sigil or a type's prefix. */
const letterIn = (standard: boolean) => (standard ? "(?:[\\p{L}\\p{N}_.$/-]|:(?=\\p{L}))" : "[\\p{L}\\p{N}_.-]");

/** What a suggestion writes before and after the cursor. `quote` is the file's own, or the one that was typed. */
function spell({ label, kind, listed }: Suggestion, quote: string, json: boolean, hasColon: boolean): [string, string] {
  const inQuotes = json ? JSON.stringify(label) : quote + label + quote;
  const [open, close] = listed ? ["[", "]"] : ["", ""];
  if (kind === "truth") return [label, ""];
  if (kind === "call") return [`{${json ? inQuotes : label}: ${open}`, `${close}}`];
  if (kind === "key") return hasColon ? [inQuotes, ""] : [`${inQuotes}: ${open}`, close];
  return [json || quote ? inQuotes : renderScalar(label, defaultStyle, true), ""];
}

export function completions(session: Session): CompletionSource {
  return (context) => {
    const { state, pos, explicit } = context;
    // The text is not read at each key, but before its first reading there would be no names to offer.
    if (session.state.source.value === null) session.readText();
    const root = session.state.source.value;
    const { standard } = syntaxOf(root);
    const letter = letterIn(standard);
    const typed = context.matchBefore(new RegExp(`${letter}*$`, "u"))?.text ?? "";
    const start = pos - typed.length;
    const quote = /["']/.exec(state.sliceDoc(Math.max(0, start - 1), start))?.[0] ?? "";
    const before = state.sliceDoc(0, start - quote.length);
    if (!explicit && typed === "" && !quote && !/[:,] $|[[{]$/.test(before.slice(-2))) return null;
    const cursor = cursorAfter(before);
    if (!cursor) return null;
    const reading = { ...readingOf(session), valueAt: (path: Path) => cursor.written(path) ?? at(root, path) };
    const json = /^\s*\{\s*"/.test(state.sliceDoc(0, 200));
    // Enter takes what is offered, so a function is offered unasked only to someone who is clearly spelling it.
    const spelling = typed.length >= 3 || typed.startsWith("$");
    const wanted = suggestionsAt(reading, cursor, typed).filter(
      ({ label }) =>
        !signatureOf(root, label) || explicit || before.endsWith("{") || (spelling && label.startsWith(typed)),
    );

    const optionFor = (suggestion: Suggestion): Completion => ({
      ...suggestion,
      info: suggestion.info || undefined,
      apply(view, completion, from, to) {
        const ahead = view.state.sliceDoc(to, view.state.doc.lineAt(to).to);
        const rest = new RegExp(`^${letter}*${quote && `${quote}?`}`, "u").exec(ahead)?.[0] ?? "";
        const hasColon = /^\s*:/.test(ahead.slice(rest.length));
        const [head, tail] = spell(suggestion, quote, json, hasColon);
        view.dispatch({
          changes: { from: from - quote.length, to: to + rest.length, insert: head + tail },
          selection: { anchor: from - quote.length + head.length },
          annotations: pickedCompletion.of(completion),
          userEvent: "input.complete",
          scrollIntoView: true,
        });
        const next = cursorAfter(view.state.sliceDoc(0, view.state.selection.main.head));
        const names = next && suggestionsAt(reading, next).some(({ kind }) => kind === "text" || kind === "truth");
        if (names && next.role === "value") startCompletion(view);
      },
    });
    const options = wanted.map(optionFor);
    const [section, , key, ...deeper] = cursor.path;
    const isType = cursor.role === "value" && section === "node_templates" && key === "type" && deeper.length === 0;
    if (isType && !standard && session.provided.any) {
      const asking = new AbortController();
      context.addEventListener("abort", () => asking.abort(), { onDocChange: true });
      // With no `validFor`, each key asks again. The built-in types are offered even if the server does not answer.
      return session.provided.search(typed, asking.signal).then(
        ({ found }) => ({
          from: start,
          options: [
            ...options,
            ...found.map(({ name, help }) => optionFor({ label: name, kind: "text", info: pick(help) })),
          ],
        }),
        () => ({ from: start, options }),
      );
    }
    return { from: start, options, validFor: spelling ? new RegExp(`^${letter}{3,}$`, "u") : undefined };
  };
}
