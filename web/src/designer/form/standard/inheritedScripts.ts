// Which file of the package a script that a type gives is.
import type { Interface, NodeType } from "../../catalog";
import { mainEntry } from "../../files/package";
import { mainOf, meantBy } from "../../files/paths";
import type { Files } from "../../teamwork/files";

type Type = Partial<NodeType>;

/** A type's interfaces, with the `source` of each script: that of the furthest ancestor which has it too. */
export function interfacesOf(type: Type | undefined, find: (name: string) => Type | undefined): Interface[] {
  const lineage = [type, ...(type?.ancestors ?? []).map(find)];
  return (type?.interfaces ?? []).map(({ name, operations }) => {
    const scriptIn = (of: Type | undefined, operation: string) =>
      of?.interfaces?.find((one) => one.name === name)?.operations?.find((one) => one.name === operation)
        ?.implementation;
    return {
      name,
      operations: operations?.map((operation) => ({
        ...operation,
        source: lineage.findLast((of) => scriptIn(of, operation.name) === operation.implementation)?.source,
      })),
    };
  });
}

/** Its path starts at the file that defines the type. A profile's scripts are not in the package. */
export function inheritedFile(entries: Files, script: string, source = ""): string | undefined {
  if (source !== "own" && !Object.hasOwn(entries, source)) return undefined;
  return meantBy({ ...entries, [mainEntry]: source === "own" ? mainOf(entries) : source }, script);
}
