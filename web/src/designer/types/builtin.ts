// The JSON of server/console/designer_types.go.
import type { NodeType, Prose, TypeSummary } from "../catalog";

export interface TypesOpening {
  /** Where the built-in types are. The address changes with them, so the browser keeps them. */
  url: string;
  providers: { name: string; types: number }[];
  /** The latest version of each private module. */
  modules: TypeSummary[];
  /** The page that adds a provider, for an admin. */
  addProvider?: string;
}

export interface BuiltinTypes {
  types: NodeType[];
  services: Record<string, Prose>;
}
