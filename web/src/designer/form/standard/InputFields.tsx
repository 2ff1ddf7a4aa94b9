// The fields of one input of a standard blueprint.
import { IconButton } from "../../../canvas/Icon";
import { syntaxOf } from "../../blueprint/syntax";
import { useSession, useSessionState } from "../../context";
import { say } from "../../messages";
import { asDict, at, isScalar, type Path, type Value } from "../../text/value";
import { interpret } from "../controls";
import { Field } from "../Field";
import type { FieldType } from "../fieldType";
import { words } from "../messages";
import { constraintTypes, valueType } from "../schema";
import { fieldId, useSubject } from "../subject";
import { dataTypeNames, primitives, useDefinitions } from "./definitions";
import { addRule, removeRule, ruleNames, rulesOf } from "./limits";
import { Adder, OtherKeys, Select } from "./parts";

function ruleType(name: string | undefined, of: FieldType): FieldType {
  const rule = constraintTypes.find((type) => type.name === (name === "pattern" ? "regex" : name));
  if (!rule) return { type: "any", literal: true, label: words.constraints };
  return name === "valid_values" ? { ...rule, item: { type: of.type, literal: true } } : rule;
}

function Rules({ path, of }: { path: Path; of: FieldType }) {
  const session = useSession();
  const root = useSessionState((state) => state.source.value);
  return (
    <>
      {rulesOf(root, path).map((rule) => {
        const place = rule.operand ?? rule.path;
        const remove = () => session.perform(({ draft }) => removeRule(draft, path, rule));
        return (
          <Field
            key={rule.path.join()}
            as="operand"
            property={ruleType(rule.name, of)}
            path={place}
            value={at(root, place)}
            actions={<IconButton icon="x" label={say.field.remove(rule.name ?? words.constraints)} onClick={remove} />}
          />
        );
      })}
      <Adder
        label={words.addConstraint}
        options={ruleNames(root).map((name) => [name, ruleType(name, of).label ?? name])}
        onChoose={(name) => session.perform(({ draft }) => addRule(draft, path, name, ruleType(name, of).blank ?? ""))}
      />
    </>
  );
}

export function StandardInputFields({ path, value }: { path: Path; value: Value | undefined }) {
  const session = useSession();
  const { write } = useSubject();
  const types = dataTypeNames(session.state.source.value, useDefinitions());
  const part = (...keys: string[]) => ({ path: [...path, ...keys], value: at(value, keys) });
  const type = at(value, ["type"]);
  const own: FieldType = primitives.includes(String(type)) ? valueType(type) : { type: "any" };
  const retype = (name: string) =>
    session.perform(({ draft }) => {
      const fallback = draft.get([...path, "default"]);
      if (name) draft.set([...path, "type"], name, Object.keys(asDict(value)));
      else draft.delete([...path, "type"]);
      if (name !== "list" && name !== "map") draft.delete([...path, "entry_schema"]);
      if (isScalar(fallback) && fallback !== null)
        draft.set([...path, "default"], interpret(String(fallback), valueType(name)));
    });
  const schema = at(value, ["entry_schema"]);
  const { limits } = syntaxOf(session.state.source.value);
  return (
    <>
      <div className="field-pair">
        <Select id={fieldId([...path, "type"])} label={words.type} value={type} choices={types} onChoose={retype} />
        <Field property={{ ...own, label: words.default, literal: true }} {...part("default")} />
      </div>
      {(own.item || schema !== undefined) && (
        <Field
          property={{ type: "string", label: words.entries, choices: types, literal: true }}
          {...(at(schema, ["type"]) === undefined ? part("entry_schema") : part("entry_schema", "type"))}
        />
      )}
      <Field property={{ type: "string", label: say.inspector.description, literal: true }} {...part("description")} />
      <label className="flag">
        <input
          type="checkbox"
          checked={at(value, ["required"]) === false}
          onChange={({ target }) => write([...path, "required"], target.checked ? false : undefined)}
        />
        {words.optional}
      </label>
      <Rules path={path} of={own} />
      <OtherKeys
        path={path}
        value={value}
        known={["type", "default", "description", "required", "entry_schema", limits.key]}
      />
    </>
  );
}
