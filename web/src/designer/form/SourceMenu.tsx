import { type KeyboardEvent, type ToggleEvent, useId, useRef, useState } from "react";
import { clamp } from "../../canvas/geometry";
import { Icon, IconButton } from "../../canvas/Icon";
import { referenceTo } from "../blueprint/references";
import { callOf, callTo, sectionPath } from "../blueprint/syntax";
import { accepts, dotted, pick } from "../catalog";
import { useSession } from "../context";
import { fold } from "../keyboard/search";
import { say } from "../messages";
import { at, type Value } from "../text/value";
import { inputFor } from "./declarations";
import type { FieldProps } from "./Field";
import { blankOf } from "./fieldType";
import { functionsFor, inputNames, providedInputs, startCall } from "./functions";
import { words } from "./messages";
import { focusField, useSubject } from "./subject";

const size = { width: 340, height: 360 };
const perGroup = 30;

interface Props extends FieldProps {
  /** Without a value it stays, empty: an item of a list, say. */
  keepsPlace: boolean;
}

interface Option {
  label: string;
  icon: string;
  value: Value;
  hint?: string;
}

/** The arrow keys walk through the menu, from its search box too. */
function walk(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("button, input")];
  stops.at((stops.indexOf(event.target as HTMLElement) + by) % stops.length)?.focus();
}

const takeFocus = (box: HTMLInputElement | null) => void requestAnimationFrame(() => box?.focus());

function Choices({ property, path, value, keepsPlace, close }: Props & { close: () => void }) {
  const session = useSession();
  const { base, node, type, keywords, edit, write } = useSubject();
  const [search, setSearch] = useState("");
  const { diagram, source } = session.state;
  // A condition is settled before any element exists.
  const others =
    path[0] === "conditions" && !node ? [] : diagram.nodes.filter((it) => it.id !== node?.id && !it.policy);
  const links = (type?.links ?? []).filter(
    (link) =>
      link.slot && link.property === dotted(path) && link.slot.endsWith("[]") === (typeof path.at(-1) === "number"),
  );
  const call = callOf(source.value, value);

  // What a script most often needs is a property of its own node.
  const ownProperties = keywords?.SELF && path[0] === "interfaces" ? (type?.properties ?? []) : [];
  const input = (name: string): Option => ({
    label: name,
    icon: "text-cursor-input",
    value: callTo(source.value, "get_input", name),
  });
  const groups: Record<string, Option[]> = {
    [say.field.elements]: links.flatMap((link) =>
      others
        .filter((other) => accepts(link, other.type))
        .map(({ name, icon }) => ({ label: name, icon, value: referenceTo(source.value, name, link) })),
    ),
    [say.field.inputs]: inputNames(source.value).map(input),
    [words.ownProperties]: ownProperties.map(({ name = "" }) => ({
      label: name,
      icon: "sliders-horizontal",
      value: callTo(source.value, "get_property", ["SELF", name]),
    })),
    [words.functions]: functionsFor(source.value, property).map(([name, { help }]) => ({
      label: name,
      icon: "square-function",
      hint: pick(help),
      value: startCall({ root: source.value, catalog: session.catalog, keywords }, name, property, value),
    })),
    [say.field.attributes]: others.flatMap(({ name, icon, type }) =>
      (session.catalog.get(type, name)?.attributes ?? []).map((attribute) => ({
        label: `${name}.${attribute.name}`,
        icon,
        value: callTo(source.value, "get_attribute", [name, attribute.name]),
      })),
    ),
    [words.provided]: providedInputs(source.value).map(input),
  };
  const item = (label: string, icon: string, act: () => void, hint?: string) => (
    <button
      key={label}
      type="button"
      className="menu-item"
      onClick={() => {
        close();
        act();
        focusField(path);
      }}
    >
      <Icon name={icon} />
      <span>{label}</span>
      {hint && <small>{hint}</small>}
    </button>
  );
  const toInput = () => {
    let name = "";
    const made = session.perform((change) => {
      name = inputFor(change.draft, [...base, ...path], property, type);
      edit(change, path, callTo(source.value, "get_input", name));
    });
    if (made) session.tell({ tone: "success", text: say.inputMade(name) });
  };
  const inputDefault =
    call?.name === "get_input"
      ? at(source.value, [...sectionPath(source.value, "inputs"), String(call.argument), "default"])
      : undefined;

  return (
    <>
      {call
        ? item(say.field.literal, "pencil", () =>
            write(path, inputDefault ?? (keepsPlace ? blankOf(property) : undefined)),
          )
        : item(say.field.makeInput, "plus", toInput)}
      <hr />
      <input
        ref={takeFocus}
        className="input small"
        type="search"
        aria-label={say.field.find}
        placeholder={say.field.find}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {Object.entries(groups).map(([title, options]) => {
        const found = options.filter(({ label }) => fold(label).includes(fold(search).trim()));
        if (found.length === 0) return null;
        return (
          <div key={title}>
            <p className="menu-label">{title}</p>
            {found
              .slice(0, perGroup)
              .map((option) => item(option.label, option.icon, () => write(path, option.value), option.hint))}
          </div>
        );
      })}
    </>
  );
}

/** The button beside a field that makes its value an input, another element, an attribute or a function. */
export function SourceMenu(props: Props) {
  const { path } = props;
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const toggle = ({ currentTarget, newState }: ToggleEvent<HTMLDivElement>) => {
    setOpen(newState === "open");
    const button = currentTarget.previousElementSibling?.getBoundingClientRect() ?? new DOMRect();
    currentTarget.style.left = `${button.right - size.width}px`;
    currentTarget.style.top = `${clamp(button.bottom + 4, 8, window.innerHeight - size.height - 8)}px`;
  };
  return (
    <>
      <IconButton icon="variable" label={say.field.source(path.join("."))} popoverTarget={id} />
      <div
        id={id}
        ref={menu}
        className="menu source-menu"
        popover="auto"
        style={{ width: size.width, maxHeight: size.height }}
        role="dialog"
        aria-label={say.field.source(path.join("."))}
        onKeyDown={walk}
        onBeforeToggle={toggle}
      >
        {open && <Choices {...props} close={() => menu.current?.hidePopover()} />}
      </div>
    </>
  );
}
