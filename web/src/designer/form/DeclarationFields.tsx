// The fields of one input, output, mapping or condition.

import { IconButton } from "../../canvas/Icon";
import { spelled } from "../blueprint/edition";
import { syntaxOf } from "../blueprint/syntax";
import { useSession } from "../context";
import { say } from "../messages";
import { asDict, asList, at, isDict, isScalar, type Path, type Value } from "../text/value";
import { interpret } from "./controls";
import { joinProse, splitProse } from "./declarations";
import { Field } from "./Field";
import type { FieldType } from "./fieldType";
import { Entries } from "./groups";
import { words } from "./messages";
import type { Section } from "./opened";
import { constraintTypes, inputTypes, sectionTypes, valueType } from "./schema";
import { StandardInputFields } from "./standard/InputFields";
import { OtherKeys } from "./standard/parts";
import { fieldId, focusField, useSubject } from "./subject";
import { TextBox } from "./TextBox";

interface Props {
  path: Path;
  value: Value | undefined;
}

function ProseFields({ path, value, label }: Props & { label: string }) {
  const { write } = useSubject();
  if (!syntaxOf(useSession().state.source.value).bilingual) {
    return <Field property={{ type: "string", label, literal: true }} path={path} value={value} />;
  }
  const prose = splitProse(isScalar(value) ? String(value ?? "") : "");
  return (
    <div className="field-pair">
      {(["en", "zh"] as const).map((language) => (
        <div key={language} className="field">
          <label htmlFor={fieldId([...path, language])}>
            {(language === "en" ? words.inEnglish : words.inChinese)(label)}
          </label>
          <TextBox
            id={fieldId([...path, language])}
            value={prose[language]}
            rows={prose[language].includes("\n") ? 3 : undefined}
            onCommit={(text) => write(path, joinProse({ ...prose, [language]: text }) || undefined)}
          />
        </div>
      ))}
    </div>
  );
}

function Range({ path, value }: Props) {
  const { write } = useSubject();
  return (
    <fieldset className="field-row range" id={fieldId(path)} aria-label={words.rules.in_range[0]}>
      <div className="field-pair">
        {[words.from, words.to].map((label, index) => (
          <Field
            key={label}
            as="operand"
            property={{ type: "float", label, literal: true }}
            path={[...path, index]}
            value={at(value, [index])}
          />
        ))}
      </div>
      <IconButton icon="x" label={say.field.remove(path.join("."))} onClick={() => write(path, undefined)} />
    </fieldset>
  );
}

function Constraints({ path, value, of }: Props & { of: FieldType }) {
  const { write } = useSubject();
  if (value != null && !isDict(value)) {
    return <Field property={{ type: "any", literal: true, label: words.constraints }} path={path} value={value} />;
  }
  const isSet = ({ name = "" }: FieldType) => at(value, [name]) !== undefined;
  const typed = (rule: FieldType): FieldType =>
    rule.item?.type === "any" ? { ...rule, item: { type: of.type, literal: true } } : rule;
  const add = (name: string) => {
    const blank = constraintTypes.find((rule) => rule.name === name)?.blank ?? "";
    if (write([...path, name], blank)) focusField([...path, name]);
  };
  return (
    <>
      {constraintTypes.filter(isSet).map(({ name = "", ...rule }) => {
        const part = { path: [...path, name], value: at(value, [name]) };
        if (name === "in_range" && asList(part.value).length === 2) return <Range key={name} {...part} />;
        return <Field key={name} as="item" property={typed(rule)} {...part} />;
      })}
      <OtherKeys path={path} value={value} known={Object.keys(words.rules)} />
      <select
        className="input small"
        aria-label={words.addConstraint}
        value=""
        onChange={({ target }) => add(target.value)}
      >
        <option value="">{words.addConstraint}</option>
        {constraintTypes
          .filter((rule) => !isSet(rule))
          .map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
      </select>
    </>
  );
}

function InputFields({ path, value }: Props) {
  const session = useSession();
  const { write } = useSubject();
  const part = (key: string) => ({ path: [...path, key], value: at(value, [key]) });
  const type = at(value, ["type"]);
  const own = valueType(type);
  const alwaysSecret = type === "password" || type === "secret";
  const retype = (name: string) =>
    session.perform(({ draft }) => {
      const fallback = draft.get([...path, "default"]);
      if (name) draft.set([...path, "type"], name, Object.keys(asDict(value)));
      else draft.delete([...path, "type"]);
      if (isScalar(fallback) && fallback !== null)
        draft.set([...path, "default"], interpret(String(fallback), valueType(name)));
    });
  const flag = (key: string, label: string, forced = false) => (
    <label className="flag">
      <input
        type="checkbox"
        checked={forced || at(value, [key]) === true}
        disabled={forced}
        onChange={({ target }) => write([...path, key], target.checked || undefined)}
      />
      {label}
    </label>
  );
  return (
    <>
      <div className="field-pair">
        <div className="field">
          <label htmlFor={fieldId([...path, "type"])}>{words.type}</label>
          <select
            id={fieldId([...path, "type"])}
            className="input small"
            value={String(type ?? "")}
            onChange={({ target }) => retype(target.value)}
          >
            <option value="">{say.field.notSet}</option>
            {[
              ...new Set([
                ...inputTypes.map((name) => spelled(session.state.source.value, name)),
                ...(type ? [String(type)] : []),
              ]),
            ].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        <Field property={{ ...own, label: words.default, literal: true }} {...part("default")} />
      </div>
      <ProseFields label={say.inspector.description} {...part("description")} />
      <ProseFields label={words.group} {...part("label")} />
      <div className="row">
        {flag("invisible", words.secret, alwaysSecret)}
        {flag("advanced", words.advanced)}
      </div>
      <Constraints of={own.item ?? own} {...part("constraints")} />
      <OtherKeys
        path={path}
        value={value}
        known={["type", "default", "description", "label", "invisible", "advanced", "constraints"]}
      />
    </>
  );
}

export function DeclarationFields({ section, path, value }: Props & { section: Section }) {
  const { standard } = syntaxOf(useSession().state.source.value);
  if (section === "conditions") {
    return <Field as="operand" property={{ type: "boolean", label: words.trueWhen }} path={path} value={value} />;
  }
  if (value !== null && !isDict(value))
    return <Field as="operand" property={{ type: "any" }} path={path} value={value} />;
  if (section === "inputs" && standard) return <StandardInputFields path={path} value={value} />;
  if (section === "inputs") return <InputFields path={path} value={value} />;
  if (section === "mappings")
    return <Entries property={sectionTypes.mappings.item as FieldType} path={path} value={value} />;
  return (
    <>
      <Field
        as="operand"
        property={{ type: "any", label: words.workload.value }}
        path={[...path, "value"]}
        value={at(value, ["value"])}
      />
      <ProseFields
        label={say.inspector.description}
        path={[...path, "description"]}
        value={at(value, ["description"])}
      />
      <OtherKeys path={path} value={value} known={["value", "description"]} />
    </>
  );
}
