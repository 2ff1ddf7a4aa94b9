// The types that a standard blueprint can name and the palette does not have. See server/console/designer_form.go.
import { useEffect } from "react";
import { Store, useSlice } from "../../../canvas/store";
import { post, RequestError } from "../../api";
import { syntaxOf } from "../../blueprint/syntax";
import type { NodeType } from "../../catalog";
import { useSession, useSessionState } from "../../context";
import type { Session } from "../../session";
import { asDict, type Value } from "../../text/value";

/** By the section that would define them, such as relationship_types. */
export type Definitions = Readonly<Record<string, readonly Partial<NodeType>[] | null | undefined>>;

export const known = new Store<{ definitions: Definitions }>({ definitions: {} });

let askedFor = "";

/** Fetches them, unless nothing that they come from has changed. Without them, fields only offer less. */
export async function learnDefinitions(session: Session): Promise<void> {
  const { value, text } = session.state.source;
  const { standard, body } = syntaxOf(value);
  if (!standard) return;
  const sources = Object.entries(asDict(value)).filter(([key]) => key !== body[0] && key !== "metadata");
  const key = JSON.stringify([session.files.revision, sources]);
  if (key === askedFor) return;
  askedFor = key;
  try {
    const { definitions } = await post<{ definitions: Definitions | null }>("/designer/api/definitions", {
      text,
      ...session.origin(),
    });
    if (definitions && key === askedFor) known.set({ definitions });
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    askedFor = "";
  }
}

export function useDefinitions(): Definitions {
  const session = useSession();
  const checked = useSessionState((state) => state.checked);
  useEffect(() => {
    if (checked) void learnDefinitions(session);
  }, [session, checked]);
  return useSlice(known, (state) => state.definitions);
}

export const namesIn = (definitions: Definitions, section: string) =>
  (definitions[section] ?? []).map(({ name = "" }) => name);

export function definitionOf(definitions: Definitions, section: string, name: unknown): Partial<NodeType> | undefined {
  return definitions[section]?.find((type) => type.name === name || type.aliases?.includes(String(name)));
}

export const primitives = ["string", "integer", "float", "boolean", "list", "map", "timestamp", "version"];

export function dataTypeNames(root: Value, definitions: Definitions): string[] {
  const units = syntaxOf(root).scalarUnits ? ["size", "time", "frequency"].map((of) => `scalar-unit.${of}`) : [];
  return [...new Set([...primitives, ...units, ...namesIn(definitions, "data_types")])];
}
