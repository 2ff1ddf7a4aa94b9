// The types of added providers and private modules. There may be thousands, so the server searches them and each is fetched when needed.
import { shortType } from "../../canvas/diagram";
import { RequestError, request } from "../api";
import { type Catalog, isProvided, type NodeType, type TypeSummary } from "../catalog";
import type { Notice } from "../saving";
import type { TypesOpening } from "./builtin";
import { say } from "./messages";

export interface Found<T> {
  found: T[];
  total: number;
}

export class ProvidedTypes {
  private readonly fetching = new Map<string, Promise<void>>();

  constructor(
    private readonly catalog: Catalog,
    readonly opening: TypesOpening,
    private readonly tell: (notice: Notice) => void,
  ) {}

  /** Whether there is anything to search. */
  get any(): boolean {
    return this.catalog.offersBuiltin && this.opening.providers.length + this.opening.modules.length > 0;
  }

  readonly search = async (words: string, signal?: AbortSignal): Promise<Found<TypeSummary>> => {
    if (!words.trim() || !this.any) return { found: [], total: 0 };
    return request(`/designer/api/types/search?q=${encodeURIComponent(words)}`, undefined, signal);
  };

  /** Puts those of some types that are a provider's in the catalog. If it cannot, it says why and returns false. */
  async learn(names: Iterable<string>): Promise<boolean> {
    const lacking = [...new Set(names)].filter((name) => isProvided(name) && !this.catalog.get(name)).map(shortType);
    try {
      await Promise.all(lacking.map((name) => this.fetch(name)));
      return true;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.tell({ tone: "danger", text: error.message });
      return false;
    }
  }

  /** Acts on a whole type: at once if it is here, so that what is typed next is not lost, and else once it has come. */
  async using(summary: TypeSummary, act: (type: NodeType) => void): Promise<void> {
    const { name } = summary;
    if (!this.catalog.get(name) && !(await this.learn([name]))) return;
    const type = this.catalog.types.find((listed) => listed === summary) ?? this.catalog.get(name);
    if (type) act(type);
    else this.tell({ tone: "warning", text: say.gone(name) });
  }

  private fetch(name: string): Promise<void> {
    const fetching =
      this.fetching.get(name) ??
      request<{ type: NodeType | null }>(`/designer/api/types/${encodeURIComponent(name)}`)
        .then(({ type }) => void (type && this.catalog.add(type)))
        .finally(() => this.fetching.delete(name));
    this.fetching.set(name, fetching);
    return fetching;
  }
}
