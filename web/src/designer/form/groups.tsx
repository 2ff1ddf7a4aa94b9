// The fields inside an object, a list and a map.
import { useId, useState } from "react";
import { Icon, IconButton } from "../../canvas/Icon";
import { Refusal } from "../blueprint/change";
import { pick } from "../catalog";
import { useSession, useSessionState } from "../context";
import { pickFrom } from "../keyboard/picker";
import { say } from "../messages";
import { asDict, asList, at, type Path } from "../text/value";
import { say as types } from "../types/messages";
import { Field, type FieldProps } from "./Field";
import { blankOf, type FieldType } from "./fieldType";
import { words } from "./messages";
import { swap } from "./reorder";
import { focusField, useSubject } from "./subject";
import { TextBox } from "./TextBox";

/** The buttons that move an item of the list at a path. */
export function Movers({ path, index, length }: { path: Path; index: number; length: number }) {
  const session = useSession();
  const { base } = useSubject();
  const name = [...path, index].join(".");
  const move = (to: number) => swap(session, [...base, ...path], index, to) && focusField([...path, to]);
  if (length < 2) return null;
  return index === 0 ? (
    <IconButton icon="arrow-down" label={words.down(name)} onClick={() => move(1)} />
  ) : (
    <IconButton icon="arrow-up" label={words.up(name)} onClick={() => move(index - 1)} />
  );
}

export function AddItem({ property, path, length }: { property: FieldType; path: Path; length: number }) {
  const { write } = useSubject();
  return (
    <button
      type="button"
      className="button ghost small"
      aria-label={say.field.addTo(path.join("."))}
      onClick={() => write([...path, length], blankOf(property)) && focusField([...path, length])}
    >
      <Icon name="plus" />
      {say.field.add}
    </button>
  );
}

export function Items({ property: { item, secret }, path, value }: FieldProps) {
  if (!item) return null;
  const items = asList(value);
  return (
    <>
      {[...items.keys()].map((index) => (
        <Field
          key={index}
          as="item"
          property={{ secret, ...item }}
          path={[...path, index]}
          value={items[index]}
          actions={<Movers path={path} index={index} length={items.length} />}
        />
      ))}
      <AddItem property={item} path={path} length={items.length} />
    </>
  );
}

export function Entries({ property: { item, secret }, path, value }: FieldProps) {
  const session = useSession();
  const { base, edit } = useSubject();
  const adderId = useId();
  if (!item) return null;
  const put = (key: string, old?: string) =>
    session.perform((change) => {
      if (key === "") throw new Refusal(words.badName);
      if (at(value, [key]) !== undefined) throw new Refusal(say.refuse.keyTaken(key));
      if (old === undefined) edit(change, [...path, key], blankOf(item));
      else change.draft.rename([...base, ...path, old], key);
    });
  const add = (key: string) => {
    // After Enter the value is typed next. A box that was left has already given the focus to something else.
    const entered = document.activeElement?.id === adderId;
    const done = put(key);
    if (done && entered) focusField([...path, key]);
    return done;
  };
  const entries = Object.entries(asDict(value));
  return (
    <>
      {[...entries.entries()].map(([place, [key, entry]]) => (
        <Field
          // By place, so that renaming a key keeps the focus in its box.
          key={place}
          as="item"
          property={{ secret, ...item }}
          path={[...path, key]}
          value={entry}
          heading={
            <TextBox
              className="name-box key-box"
              value={key}
              aria-label={words.renameKey([...path, key].join("."))}
              onCommit={(name) => put(name, key)}
            />
          }
        />
      ))}
      <TextBox
        id={adderId}
        value=""
        aria-label={say.field.newKey(path.join("."))}
        placeholder={say.field.key}
        onCommit={add}
      />
    </>
  );
}

// Past this many optional fields, one can also be picked from a list.
const manyFields = 20;

/** An object's fields: required ones first, then those that were set when it was opened, and the rest on request. */
export function Fields({ property, path, value }: FieldProps) {
  const { problems } = useSubject();
  const wanted = useSessionState((state) => state.wanted?.field);
  // Once all are on show they keep their places, so that filling one in does not move it.
  const [order, setOrder] = useState<string[]>();
  const [seen, setSeen] = useState(() => new Set<string>());
  const known = property.properties ?? [];
  const strays = Object.keys(asDict(value)).filter(
    (key) => !property.partial && !known.some(({ name }) => name === key),
  );
  const fields = [...known, ...strays.map((name): FieldType => ({ name, type: "any" }))];
  const needed = (field: FieldType) => Number(field.required === true || field.expected === true);
  for (const { name = "" } of fields) {
    const here = [...path, name].join(".");
    const pointedAt = wanted === here || problems.some(({ field }) => field === here);
    if (at(value, [name]) !== undefined || pointedAt) seen.add(name);
  }
  const isShown = (field: FieldType) => needed(field) > 0 || seen.has(field.name ?? "");
  const hidden = fields.filter((field) => !isShown(field) && !field.unmapped);
  const shown = order
    ? fields
        .filter((field) => isShown(field) || !field.unmapped)
        .toSorted((a, b) => order.indexOf(a.name ?? "") - order.indexOf(b.name ?? ""))
    : fields.filter(isShown).toSorted((a, b) => needed(b) - needed(a));
  const expand = () => {
    setOrder([...shown, ...hidden].map(({ name = "" }) => name));
    focusField([...path, hidden[0]?.name ?? ""]);
  };
  const find = async () => {
    const items = hidden.map(({ name = "", type, help }) => ({
      key: name,
      title: name,
      detail: type,
      also: pick(help),
    }));
    const chosen = await pickFrom({ title: types.findProperty(hidden.length), items });
    if (!chosen) return;
    setSeen(new Set([...seen, chosen.key]));
    focusField([...path, chosen.key]);
  };
  return (
    <>
      {shown.map((field) => (
        <Field
          key={field.name}
          property={{ secret: property.secret, ...field }}
          path={[...path, field.name ?? ""]}
          value={at(value, [field.name ?? ""])}
        />
      ))}
      {!order && hidden.length > manyFields && (
        <button type="button" className="button ghost small" onClick={find}>
          <Icon name="search" />
          {types.findProperty(hidden.length)}
        </button>
      )}
      {!order && hidden.length > 0 && (
        <button type="button" className="button ghost small" onClick={expand}>
          <Icon name="chevron-down" />
          {say.inspector.optional(hidden.length)}
        </button>
      )}
    </>
  );
}
