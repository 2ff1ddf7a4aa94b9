// The imports of a standard blueprint.
import type { Draft } from "../text/draft";
import { asList, at, isDict, isList, type Value } from "../text/value";
import { syntaxOf, versionKey } from "./syntax";

/** The profile of our own elements, added providers and private modules. */
export const catalogProfile = "stackwright.catalog";

/** The profile or the file that an import names. Before 1.2 an import may have a name of its own around that. */
function importedBy(item: Value | undefined): string {
  if (!isDict(item)) return String(item);
  return importedBy(item.profile ?? item.file ?? item.url ?? Object.values(item)[0]);
}

export const importsOf = (root: Value): string[] => asList(at(root, ["imports"])).map(importedBy);

/** Adds an import, unless what it names is imported. */
export function addImport(draft: Draft, item: Value): void {
  if (importsOf(draft.value).includes(importedBy(item))) return;
  const later = Object.keys(draft.value ?? {}).filter((key) => ![versionKey, "description", "metadata"].includes(key));
  if (!isList(draft.get(["imports"]))) draft.set(["imports"], [], later);
  draft.append(["imports"], item);
}

export function importProfile(draft: Draft, name: string): void {
  const key = syntaxOf(draft.value).imports?.profile;
  if (key) addImport(draft, { [key]: name });
}
