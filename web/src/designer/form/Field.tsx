// One field of a form, generated from its type.
import type { ReactNode } from "react";
import { IconButton } from "../../canvas/Icon";
import { callOf, syntaxOf } from "../blueprint/syntax";
import { pick } from "../catalog";
import { useSession } from "../context";
import { say } from "../messages";
import { isDict, isList, isScalar, type Path, type Value } from "../text/value";
import { CallEditor } from "./CallEditor";
import { ScalarControl, YamlControl } from "./controls";
import { FieldProblems } from "./FieldProblems";
import { type FieldType, rulesInWords } from "./fieldType";
import { signatureOf } from "./functions";
import { Entries, Fields, Items } from "./groups";
import { SourceMenu } from "./SourceMenu";
import { fieldId, focusField, useSubject } from "./subject";

export interface FieldProps {
  property: FieldType;
  path: Path;
  value: Value | undefined;
}

interface Props extends FieldProps {
  /** An item can be removed and an operand cannot. Clearing either leaves it in its place. */
  as?: "item" | "operand";
  /** Stands in place of the label. */
  heading?: ReactNode;
  actions?: ReactNode;
}

/** How a value is edited. One that is not of its property's shape is shown as YAML, so that nothing is hidden. */
function shapeOf(root: Value, property: FieldType, value: Value | undefined) {
  const unset = value === undefined || value === null || value === "";
  if (callOf(root, value)) return property.literal && syntaxOf(root).standard ? "yaml" : "call";
  if (property.type === "object") return property.properties && (unset || isDict(value)) ? "object" : "yaml";
  if (property.type === "list") return property.item && (unset || isList(value)) ? "list" : "yaml";
  if (property.type === "map") return property.item && (unset || isDict(value)) ? "map" : "yaml";
  return unset || isScalar(value) ? "scalar" : "yaml";
}

export function Field({ property, path, value, as, heading, actions }: Props) {
  const subject = useSubject();
  const root = useSession().state.source.value;
  const shape = shapeOf(root, property, value);
  const id = fieldId(path);
  const here = path.join(".");
  const step = path.at(-1);
  const isGroup = shape === "object" || shape === "list" || shape === "map";
  // The server does not always count a call's operands in a path, so a call shows all that is wrong inside it.
  const inCall = path.slice(1).some((outer) => signatureOf(root, outer));
  const problems = subject.problems
    .filter(({ field }) => !inCall && (field === here || (!isGroup && field.startsWith(`${here}.`))))
    .map(({ problem }) => problem);
  const invalid = problems.some((problem) => problem.severity === "error");
  const call = callOf(root, value);

  const numbered = typeof step === "number" && as !== "operand";
  const name = numbered ? `${property.label ?? path.at(-2)} ${step + 1}` : (property.label ?? step);
  const title = (
    <>
      {name}
      {property.required && property.default === undefined && <span className="field-note">{say.field.required}</span>}
    </>
  );
  const removable = as ? as === "item" : isGroup && value !== undefined && !property.required;
  const remove = () => subject.write(path, undefined) && focusField(path);
  // The menu comes last, so that it stands in one column whatever other buttons a row has.
  const buttons = (
    <>
      {actions}
      {removable && <IconButton icon="x" label={say.field.remove(here)} onClick={remove} />}
      {!property.literal && <SourceMenu property={property} path={path} value={value} keepsPlace={as !== undefined} />}
    </>
  );
  const exposed = property.secret && shape === "scalar" && value !== undefined && value !== "";
  const advice = exposed
    ? say.field.secret
    : [!as && pick(property.help), rulesInWords(property)].filter(Boolean).join(" ");
  const help = (
    <div id={`${id}-help`} className="field-advice">
      <FieldProblems problems={problems} />
      {problems.length === 0 && advice && <p className="field-help">{advice}</p>}
    </div>
  );

  if (isGroup) {
    const Group = { object: Fields, list: Items, map: Entries }[shape];
    return (
      <fieldset className="field field-group" id={id} tabIndex={-1} aria-label={here}>
        <div className="field-row">
          <span className="field-label">{heading ?? title}</span>
          {buttons}
        </div>
        {help}
        <div className="field-nest" data-compact={property.compact}>
          <Group property={property} path={path} value={value} />
        </div>
      </fieldset>
    );
  }
  let control: ReactNode = <YamlControl property={property} path={path} invalid={invalid} />;
  if (call) control = <CallEditor property={property} path={path} invalid={invalid} call={call} />;
  else if (shape === "scalar" && (value === undefined || isScalar(value))) {
    control = <ScalarControl property={property} path={path} invalid={invalid} value={value} removable={!as} />;
  }
  return (
    <div className="field" data-field={here} data-shape={shape}>
      {heading}
      <label htmlFor={id} className={numbered || heading ? "sr-only" : undefined}>
        {title}
      </label>
      <div className="field-row">
        {control}
        {buttons}
      </div>
      {help}
    </div>
  );
}
