import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { shortType } from "../../canvas/diagram";
import { Icon, Tile } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import { useAdding } from "../board/useAdding";
import { type Catalog, type NodeType, namesOf, pick, type TypeSummary } from "../catalog";
import { useSession } from "../context";
import { isComposing } from "../keyboard/keys";
import { remembered, rememberType } from "../keyboard/remembered";
import { fold } from "../keyboard/search";
import { say } from "../messages";
import { requestImport } from "../types/importing";
import { say as words } from "../types/messages";
import { useFound } from "../types/useFound";

/** The groups that are open until a person says otherwise. */
const openAtFirst = ["VPC", "ECS", "EVS", "OBS", "ULB", "RDS", "CCE", "providers", "Module"];

/** The types whose names hold every word, in either language; failing that, those whose help does. */
function matching({ types, services }: Catalog, search: string): NodeType[] {
  if (!search) return types.filter((type) => !type.deprecated);
  const wanted = fold(search)
    .split(/\s+/)
    .map((word) => word.replace(/^(huawei)?cloud\./, ""));
  const prose = (type: NodeType) =>
    `${namesOf(type)} ${Object.values(services[type.service] ?? {}).join(" ")} ${type.help.en} ${type.help.zh}`;
  const by = (text: typeof prose) => types.filter((type) => wanted.every((word) => fold(text(type)).includes(word)));
  const named = by(namesOf);
  return (named.length > 0 ? named : by(prose)).sort((a, b) => Number(!!a.deprecated) - Number(!!b.deprecated));
}

const isDefined = (type: TypeSummary) => type.source !== undefined;

const isNormative = (type: TypeSummary) => type.source === "normative";
const groupOf = (type: TypeSummary) => (isDefined(type) ? `${type.source}/${type.service}` : type.service);

/** Scrolls to the first group that the text has just brought, as an import's may be far down. */
function useNewGroupShown(list: RefObject<HTMLElement | null>, { types }: Catalog): void {
  const known = useRef(types);
  useEffect(() => {
    const had = new Set(known.current.map(groupOf));
    known.current = types;
    const fresh = new Set(types.map(groupOf).filter((id) => !had.has(id)));
    const groups = [...(list.current?.querySelectorAll<HTMLElement>("[data-group]") ?? [])];
    const first = groups.find(({ dataset }) => fresh.has(dataset.group ?? ""));
    first?.scrollIntoView({ block: "nearest" });
  }, [list, types]);
}

function grouped(types: readonly TypeSummary[]): Map<string, [TypeSummary, ...TypeSummary[]]> {
  const groups = new Map<string, [TypeSummary, ...TypeSummary[]]>();
  for (const type of types) {
    const id = groupOf(type);
    if (!groups.get(id)?.push(type)) groups.set(id, [type]);
  }
  return groups;
}

function headingOf(
  { services }: Catalog,
  { service, source }: TypeSummary,
): Pick<GroupProps, "title" | "note" | "open"> {
  if (source) return { title: source === "own" || source === "normative" ? words[source] : service, open: true };
  if (service === "Module") return { title: words.modules };
  return { title: pick(services[service]) || service, note: service };
}

function step(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || isComposing(event.nativeEvent)) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, button:enabled, a")];
  stops[stops.indexOf(event.target as HTMLElement) + by]?.focus();
}

interface GroupProps {
  id: string;
  title: string;
  note?: string;
  /** What a search finds is never hidden. */
  found?: boolean;
  /** Whether it is open until a person says otherwise. */
  open?: boolean;
  children: ReactNode;
}

function Group({ id, title, note, found, open: atFirst = openAtFirst.includes(id), children }: GroupProps) {
  const groups = useSlice(remembered, (state) => state.openGroups);
  const open = found || (groups?.[id] ?? atFirst);
  return (
    <div className="palette-group" data-group={id}>
      <h2>
        <button
          type="button"
          className="palette-heading"
          aria-expanded={open}
          disabled={found}
          onClick={() => remembered.set({ openGroups: { ...groups, [id]: !open } })}
        >
          <Icon name={open ? "chevron-down" : "chevron-right"} />
          <span>{title}</span>
          {note !== title && <small>{note}</small>}
        </button>
      </h2>
      {open && children}
    </div>
  );
}

function Item({ type, isDefault }: { type: TypeSummary; isDefault: boolean }) {
  const { add, pickUp } = useAdding();
  const note = type.deprecated ? words.deprecated : type.name.startsWith("Data.") && words.dataSource;
  return (
    <button
      type="button"
      className="palette-item"
      data-type={shortType(type.name)}
      data-default={isDefault}
      title={[shortType(type.name), pick(type.help), pick(type.deprecated)].filter(Boolean).join("\n")}
      onPointerDown={(event) => {
        rememberType(type.name);
        pickUp(type, event);
      }}
      onClick={() => add(type)}
    >
      <Tile icon={type.icon} category={type.category} />
      <span>{pick(type.title)}</span>
      {note && <small>{note}</small>}
    </button>
  );
}

function Providers({ onSearch }: { onSearch(words: string): void }) {
  const { providers, addProvider } = useSession().provided.opening;
  return (
    <Group id="providers" title={words.providers}>
      {providers.map(({ name, types }) => (
        <button
          key={name}
          type="button"
          className="palette-provider"
          aria-label={words.browse(name, types)}
          onClick={() => onSearch(`.${name}. `)}
        >
          <Tile icon="plug" category="provider" />
          <span>{name}</span>
          <small>{types}</small>
        </button>
      ))}
      {providers.length === 0 && <p>{words.noProviders}</p>}
      {addProvider && (
        <p>
          <a href={addProvider} target="_blank" rel="noopener">
            {words.addProvider}
          </a>
        </p>
      )}
    </Group>
  );
}

export function Palette() {
  const session = useSession();
  const { catalog, provided } = session;
  useSlice(catalog.added, (state) => state.count);
  const { add } = useAdding();
  const list = useRef<HTMLDivElement>(null);
  useNewGroupShown(list, catalog);
  const [typed, setTyped] = useState("");
  const search = typed.trim();
  const { found, total, busy, failure } = useFound(provided.search, search);
  const builtin = matching(catalog, search);
  const modules = catalog.offersBuiltin ? provided.opening.modules : [];
  const defined = builtin.filter(isDefined).sort((a, b) => Number(isNormative(a)) - Number(isNormative(b)));
  const types: TypeSummary[] = search
    ? [...builtin, ...found]
    : [...defined, ...modules, ...builtin.filter((type) => !isDefined(type))];
  const first = search ? types[0] : undefined;

  // Enter may come before the server's answer does.
  const [entered, setEntered] = useState(false);
  const addFirst = () => {
    setEntered(false);
    if (!first) return;
    rememberType(first.name);
    add(first);
    setTyped("");
  };
  const answered = useEffectEvent(addFirst);
  useEffect(() => {
    if (entered && !busy) answered();
  }, [entered, busy]);

  const browse = (name: string) => {
    setTyped(name);
    document.getElementById("palette-search")?.focus();
  };
  const providers = !search && catalog.offersBuiltin && <Providers onSearch={browse} />;
  const hasProviders = provided.opening.providers.length > 0;

  return (
    <section className="palette" aria-label={say.palette.title} onKeyDown={step}>
      <label className="search">
        <Icon name="search" />
        <input
          id="palette-search"
          className="input"
          type="search"
          autoComplete="off"
          aria-label={say.palette.search}
          placeholder={say.palette.search}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || isComposing(event.nativeEvent)) return;
            if (busy && builtin.length === 0) setEntered(true);
            else addFirst();
          }}
        />
      </label>
      <div ref={list} className="palette-list" aria-busy={busy}>
        {catalog.palette && (
          <button type="button" className="button small palette-import" onClick={() => requestImport(session)}>
            <Icon name="package-plus" />
            {words.importTypes}
          </button>
        )}
        {hasProviders && providers}
        {[...grouped(types)].map(([id, members]) => (
          <Group key={id} id={id} {...headingOf(catalog, members[0])} found={search !== ""}>
            {members.map((type) => (
              <Item key={`${type.name} ${type.category}`} type={type} isDefault={type === first} />
            ))}
          </Group>
        ))}
        {!hasProviders && providers}
        {search && total > found.length && <p>{words.more(total - found.length)}</p>}
        {failure && <p role="alert">{failure}</p>}
        {types.length === 0 && !busy && !failure && (
          <p>
            {search ? say.palette.noMatch(search) : words.noTypes}{" "}
            {!hasProviders && catalog.offersBuiltin && words.noProviders}
          </p>
        )}
        <p hidden={!catalog.offersBuiltin}>
          <a href="/elements" target="_blank" rel="noopener">
            {words.reference}
          </a>
        </p>
      </div>
      <p className="palette-hint">{say.palette.hint}</p>
    </section>
  );
}
