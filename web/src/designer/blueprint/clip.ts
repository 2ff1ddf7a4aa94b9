// What pasted text is.
import { parseDocument } from "yaml";
import type { Catalog } from "../catalog";
import { say } from "../drawing/messages";
import { indented } from "../text/render";
import { Source } from "../text/source";
import { at, children, isDict } from "../text/value";
import { Refusal } from "./change";
import { fromKubernetes, isKubernetesObject } from "./kubernetes";
import { noteIds } from "./notes";
import { ownersIn } from "./references";

const longestText = 16 << 20;
const mostNodes = 500;

function documentsIn(text: string): Source[] {
  let linesBefore = 0;
  // A marker at the margin ends a document wherever it stands, even in a block scalar.
  return text.split(/^(?:---|\.\.\.)(?=\s|$)/m).flatMap((part) => {
    const source = Source.tryParse(part.replace(/^[ \t]*\n/, ""));
    if (!source) {
      const line = parseDocument(part, { uniqueKeys: false }).errors[0]?.linePos?.[0].line ?? 1;
      throw new Refusal(
        /^\s*[\w"-]+:\s/m.test(text) ? say.refuse.brokenPaste(linesBefore + line) : say.refuse.notPastable,
      );
    }
    linesBefore += part.split("\n").length - 1;
    return source.value === null ? [] : source;
  });
}

/** Nodes that were copied from a text without the section around them. */
function asSection({ text, value }: Source): Source | undefined {
  const areNodes = isDict(value) && children(value).every(([, node]) => typeof at(node, ["type"]) === "string");
  return areNodes ? Source.tryParse(["node_templates:", ...indented(text.split("\n"), 2)].join("\n")) : undefined;
}

function refuseTooMany(count: number): void {
  if (count > mostNodes) throw new Refusal(say.refuse.tooMuch(mostNodes));
}

/** The blueprint that a text is or makes, and the Kubernetes kinds in it that have no type. */
export function readClip(catalog: Catalog, pasted: string): { source: Source; skipped: string[] } {
  if (pasted.length > longestText) throw new Refusal(say.refuse.tooLong);
  const documents = documentsIn(pasted.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
  if (documents.some(({ value }) => isKubernetesObject(value))) {
    refuseTooMany(documents.reduce((sum, { value }) => sum + (children(at(value, ["items"])).length || 1), 0));
    const made = fromKubernetes(catalog, documents);
    if (ownersIn(made.source.value).length > 0) return made;
    throw new Refusal(made.skipped.length > 0 ? say.skipped(made.skipped.join(", ")) : say.refuse.notPastable);
  }
  const count = (source?: Source) => ownersIn(source?.value ?? null).length + noteIds(source?.value ?? null).length;
  const only = documents.length === 1 ? documents[0] : undefined;
  const source = only && (count(only) > 0 ? only : asSection(only));
  if (!source || count(source) === 0) throw new Refusal(say.refuse.notPastable);
  refuseTooMany(count(source));
  return { source, skipped: [] };
}
