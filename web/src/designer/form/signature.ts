import type { Prose } from "../catalog";
import type { FieldType } from "./fieldType";

export type Names = "input" | "node" | "attribute" | "property" | "artifact" | "mapping" | "key" | "condition";

export interface Operand {
  label: Prose;
  /** "result" is the type of the field that the call stands in. */
  type: FieldType["type"] | "result";
  names?: Names;
}

export interface Signature {
  help: Prose;
  operands: Operand[];
  /** What any further operands are. */
  rest?: Operand;
  /** Its one operand is written without a list around it. */
  bare?: boolean;
  /** It gives true or false. */
  test?: boolean;
}

export const operand = (en: string, zh: string, type: Operand["type"], names?: Names): Operand => ({
  label: { en, zh },
  type,
  names,
});
