// The controls that hold one value.
import { useState } from "react";
import { escaped, unescaped } from "../blueprint/syntax";
import type { Property } from "../catalog";
import { useSession, useSessionState } from "../context";
import { say } from "../messages";
import { renderFlow } from "../text/render";
import { readSnippet, snippetAt } from "../text/snippet";
import { Source } from "../text/source";
import { defaultStyle } from "../text/style";
import { isScalar, Numeral, type Path, type Scalar } from "../text/value";
import type { FieldType } from "./fieldType";
import { signatureOf } from "./functions";
import { words } from "./messages";
import { fieldId, useSubject } from "./subject";
import { TextBox } from "./TextBox";

interface Props {
  property: FieldType;
  path: Path;
  invalid: boolean;
}

export function controlAttributes({ path, invalid }: Props) {
  return { id: fieldId(path), "aria-invalid": invalid, "aria-describedby": `${fieldId(path)}-help` };
}

/** What typed text stands for. Text that does not fit the type is written as it is, for the server to judge. */
export function interpret(text: string, { type }: Property): Scalar {
  if (type === "string") return text;
  const read = Source.tryParse(text)?.value;
  const typed = typeof read === "number" || typeof read === "boolean" || read instanceof Numeral;
  return typed && String(read) === text.trim() ? read : text;
}

interface QuantityProps extends Props {
  text: string;
  placeholder: string;
  units: readonly string[];
  commit(text: string): boolean;
}

const number = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;
const quantity = new RegExp(String.raw`^(${number})\s*([^\s\d.+-].*)?$`);

/** The number and the unit of a scalar. Text that starts with no number has neither. */
export function splitQuantity(text: string): { amount?: string; unit?: string } {
  const [, amount, unit] = quantity.exec(text) ?? [];
  return { amount, unit };
}

/** A number and its unit. A unit that is typed after the number is taken too. */
function Quantity(props: QuantityProps) {
  const { text, placeholder, units, commit, path } = props;
  const { amount = text, unit: written } = splitQuantity(text);
  const [chosen, setChosen] = useState(() => units.find((unit) => /^(GB|s|GHz|Mbps)$/.test(unit)) ?? units[0]);
  const unit = written ?? chosen;
  const withUnit = (typed: string, of = unit) => (splitQuantity(typed).amount === typed ? `${typed} ${of}` : typed);
  return (
    <div className="quantity">
      <TextBox
        {...controlAttributes(props)}
        value={amount}
        placeholder={placeholder}
        onCommit={(entered) => commit(withUnit(entered.trim()))}
      />
      <select
        className="input small"
        aria-label={words.unitOf(path.join("."))}
        value={unit}
        onChange={({ target }) => {
          setChosen(target.value);
          if (amount) commit(withUnit(amount, target.value));
        }}
      >
        {[...new Set([...units, unit])].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  );
}

export function ScalarControl(props: Props & { value: Scalar | undefined; removable: boolean }) {
  const { property, path, value, removable } = props;
  const { write } = useSubject();
  const root = useSession().state.source.value;
  const text = unescaped(root, String(value ?? ""));
  const { default: usual = null } = property;
  const fallback = isScalar(usual) ? String(usual ?? "") : renderFlow(usual, defaultStyle);
  const placeholder = fallback && say.field.byDefault(fallback);
  // A function with no operands, such as $node_index, is written as its bare name.
  const plain = (entered: string) => (signatureOf(root, entered) ? entered : escaped(root, entered));
  const commit = (entered: string) =>
    write(path, entered === "" && removable ? undefined : interpret(plain(entered), property));
  const choices = property.type === "boolean" ? ["true", "false"] : property.choices;

  if (choices && !property.openChoices) {
    return (
      <select
        {...controlAttributes(props)}
        className="input small"
        value={text}
        onChange={(event) => commit(event.target.value)}
      >
        <option value="">{placeholder || say.field.notSet}</option>
        {[...new Set(text ? [...choices, text] : choices)].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (property.units?.length) return <Quantity {...props} {...{ text, placeholder, commit }} units={property.units} />;
  const listId = `${fieldId(path)}-choices`;
  return (
    <>
      <TextBox
        {...controlAttributes(props)}
        value={text}
        rows={property.multiline || text.includes("\n") ? 4 : undefined}
        placeholder={placeholder}
        list={choices && listId}
        onCommit={commit}
      />
      {choices && (
        <datalist id={listId}>
          {choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function YamlControl(props: Props) {
  const { path } = props;
  const { base, node, write } = useSubject();
  const session = useSession();
  const source = useSessionState((state) => state.source);
  const key = `${node?.id} ${fieldId(path)}`;
  const owner = node?.name ?? path.join(".");
  const unfinished = useSessionState((state) => state.unfinished.get(key));
  const text = unfinished ?? snippetAt(source, [...base, ...path]);
  const commit = (entered: string) => {
    const value = readSnippet(entered);
    session.keepUnfinished(key, value === undefined ? entered : undefined);
    if (value === undefined) session.tell({ tone: "warning", text: say.field.brokenYaml(owner) });
    return value === undefined || write(path, value ?? undefined);
  };
  return (
    <div className="yaml-box">
      <TextBox
        {...controlAttributes(props)}
        className="input mono"
        value={text}
        rows={Math.max(3, Math.min(16, text.split("\n").length))}
        onCommit={commit}
      />
      {unfinished !== undefined && (
        <p className="field-error">
          {say.field.brokenYaml(owner)}{" "}
          <button type="button" className="button small" onClick={() => session.keepUnfinished(key)}>
            {say.field.discard}
          </button>
        </p>
      )}
    </div>
  );
}
