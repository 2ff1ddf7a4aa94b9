// What pasted text is.

import { parseDocument } from "yaml";
import type { Catalog } from "../catalog";
import { say } from "../drawing/messages";
import { indented } from "../text/render";
import { Source } from "../text/source";
import { at, children, isDict, type Value } from "../text/value";
import { Refusal } from "./change";
import { fromKubernetes, isKubernetesObject } from "./kubernetes";
import { noteIds } from "./notes";
import { ownersIn } from "./references";
import { syntaxOf, versionKey } from "./syntax";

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

/** A text without a version is taken for one of the dialect that it goes into, and gets the keys that it lacks around it. */
function completed(source: Source, into: Value): Source | undefined {
  const { text, value } = source;
  const { standard, body } = syntaxOf(into);
  if (at(value, [versionKey]) !== undefined || (!standard && count(source) > 0)) return source;
  const keys = [...body, "node_templates"];
  const present = keys.findIndex((key) => at(value, [key]) !== undefined);
  const areNodes = isDict(value) && children(value).every(([, node]) => typeof at(node, ["type"]) === "string");
  if (present < 0 && !areNodes) return undefined;
  const lines = keys
    .slice(0, present < 0 ? undefined : present)
    .reduceRight((inner, key) => [`${key}:`, ...indented(inner, 2)], text.split("\n"));
  return Source.tryParse([...(standard ? [`${versionKey}: ${at(into, [versionKey])}`] : []), ...lines].join("\n"));
}

const count = ({ value }: Source) => ownersIn(value).length + noteIds(value).length;

function refuseTooMany(count: number): void {
  if (count > mostNodes) throw new Refusal(say.refuse.tooMuch(mostNodes));
}

/** The blueprint that a text is or makes, and the Kubernetes kinds in it that have no type. */
export function readClip(catalog: Catalog, pasted: string, into: Value = null): { source: Source; skipped: string[] } {
  if (pasted.length > longestText) throw new Refusal(say.refuse.tooLong);
  const documents = documentsIn(pasted.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
  if (documents.some(({ value }) => isKubernetesObject(value))) {
    if (syntaxOf(into).standard) throw new Refusal(say.refuse.otherDialect("Kubernetes", syntaxOf(into).family));
    refuseTooMany(documents.reduce((sum, { value }) => sum + (children(at(value, ["items"])).length || 1), 0));
    const made = fromKubernetes(catalog, documents);
    if (ownersIn(made.source.value).length > 0) return made;
    throw new Refusal(made.skipped.length > 0 ? say.skipped(made.skipped.join(", ")) : say.refuse.notPastable);
  }
  const source = documents.length === 1 && documents[0] && completed(documents[0], into);
  if (!source || count(source) === 0) throw new Refusal(say.refuse.notPastable);
  const [from, to] = [syntaxOf(source.value).family, syntaxOf(into).family];
  if (from !== to && ownersIn(source.value).length > 0) throw new Refusal(say.refuse.otherDialect(from, to));
  refuseTooMany(count(source));
  return { source, skipped: [] };
}
