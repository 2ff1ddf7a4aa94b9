import { useEffect, useState } from "react";
import { type DiagramNode, isStack, shortType } from "../../canvas/diagram";
import { Icon, IconButton, Tile } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import type { Problem } from "../api";
import { stepsOf } from "../assist/fixes";
import { originalOf, withCopied } from "../blueprint/copies";
import { editProperty, rename } from "../blueprint/gestures";
import { makeOutput, outputFor } from "../blueprint/parameters";
import { pathOf, propertiesPath, prune } from "../blueprint/references";
import { sectionPath, syntaxOf } from "../blueprint/syntax";
import { isProvided, type NodeType, pick } from "../catalog";
import { useSession, useSessionState } from "../context";
import { requestDelete } from "../drawing/deleting";
import { say } from "../messages";
import { TemplateChoice } from "../nesting/TemplateChoice";
import type { Value } from "../text/value";
import { asDict, at } from "../text/value";
import { fieldOf } from "../troubles";
import { say as types } from "../types/messages";
import { Field } from "./Field";
import { FieldProblems } from "./FieldProblems";
import { keysAt } from "./functions";
import { Fields } from "./groups";
import { words } from "./messages";
import { openDeclarations } from "./opened";
import { words as standardWords } from "./standard/messages";
import { Following, Leading, partKeys, Remaining } from "./standard/NodeParts";
import { keywordsOf, pathWithin, Within } from "./standard/Within";
import { fieldId, focusField, InBlueprint, type Subject, SubjectContext, useSubject } from "./subject";
import { Targets } from "./Targets";
import { TextBox } from "./TextBox";
import { Workload } from "./Workload";

export { LineForm } from "./standard/Requirements";

const attributesAtFirst = 12;

function Attributes({ node, type }: { node: DiagramNode; type: NodeType }) {
  const session = useSession();
  const source = useSessionState((state) => state.source);
  const [all, setAll] = useState(false);
  if (type.attributes.length === 0 || node.policy) return null;
  const shown = type.attributes.filter(
    ({ name }, index) => all || index < attributesAtFirst || outputFor(source.value, node.name, name),
  );
  return (
    <div className="form-section">
      <h3>{say.inspector.attributes}</h3>
      <p className="field-help">{say.inspector.attributesHelp}</p>
      <div className="row">
        {shown.map(({ name, help }) => {
          const output = outputFor(source.value, node.name, name);
          const toggle = () =>
            session.perform((change) =>
              output
                ? prune(change.draft, [...sectionPath(source.value, "outputs"), output], syntaxOf(source.value).body)
                : makeOutput(change, node.id, name),
            );
          return (
            <button
              key={name}
              type="button"
              className="button small"
              aria-pressed={output !== undefined}
              aria-label={output ? say.inspector.removeOutput(output) : say.inspector.makeOutput(name)}
              title={pick(help)}
              onClick={toggle}
            >
              <Icon name={output ? "check" : "plus"} />
              {name}
            </button>
          );
        })}
        {shown.length < type.attributes.length && (
          <button type="button" className="button ghost small" onClick={() => setAll(true)}>
            <Icon name="chevron-down" />
            {types.moreAttributes(type.attributes.length - shown.length)}
          </button>
        )}
      </div>
    </div>
  );
}

/** Focuses the field that a problem led to, or the nearest one around it. */
function useWantedField(): void {
  const wanted = useSessionState((state) => state.wanted);
  useEffect(() => {
    if (wanted?.field) focusField(stepsOf(wanted.field));
  }, [wanted]);
}

const keysWithPlaces = ["type", "properties", "requirements", "targets", "condition", "description", "metadata"];

/** What a node has beside its properties: its condition, its description, and keys that mean nothing to us. */
function OwnKeys({ node }: { node: DiagramNode }) {
  const { write } = useSubject();
  const root = useSessionState((state) => state.source.value);
  const part = (key: string) => ({ path: [...pathOf(root, node), key], value: at(root, [...pathOf(root, node), key]) });
  const { path, value: condition = "" } = part("condition");
  return (
    <div className="form-section spaced">
      {typeof condition === "string" ? (
        <div className="field">
          <label htmlFor={fieldId(path)}>{words.condition}</label>
          <div className="field-row">
            <select
              id={fieldId(path)}
              className="input small"
              value={condition}
              onChange={({ target }) => write(path, target.value || undefined)}
            >
              {[...new Set(["", ...keysAt(root, ["conditions"]), condition])].map((name) => (
                <option key={name} value={name}>
                  {name || words.always}
                </option>
              ))}
            </select>
            <IconButton
              icon="pencil"
              label={words.edit.conditions}
              onClick={() => openDeclarations("conditions", condition)}
            />
          </div>
        </div>
      ) : (
        <Field property={{ type: "boolean", label: words.condition }} {...part("condition")} />
      )}
      <Field property={{ type: "string", label: say.inspector.description, literal: true }} {...part("description")} />
      {keysAt(root, pathOf(root, node))
        .filter((key) => !keysWithPlaces.includes(key))
        .map((key) => (
          <Field key={key} property={{ type: "any", literal: true }} {...part(key)} />
        ))}
    </div>
  );
}

/** A type's properties, with what a node's original has for their defaults. */
function propertiesOf(root: Value, node: DiagramNode, { properties }: NodeType): NodeType["properties"] {
  const original = node.policy ? undefined : originalOf(root, node.name);
  const copied = original === undefined ? {} : withCopied(root, original).properties;
  return properties.map((property) => ({
    ...property,
    default: at(copied, [property.name ?? ""]) ?? property.default,
  }));
}

export function NodeForm({ node }: { node: DiagramNode }) {
  const session = useSession();
  const root = useSessionState((state) => state.source.value);
  const { standard } = syntaxOf(root);
  const properties = at(root, propertiesPath(root, node));
  const all = useSessionState((state) => state.problems).filter((problem) => problem.node === node.name);
  const inPart = (problem: Problem) => {
    const [key, ...inside] = (standard && !node.policy && pathWithin(session, problem, pathOf(root, node))) || [];
    return partKeys.includes(String(key)) && inside.length >= (key === "interfaces" ? 2 : 1);
  };
  useSlice(session.catalog.added, (state) => state.count);
  const type = session.catalog.get(node.type, node.name);
  const problems = all.filter((problem) => !type || !inPart(problem));
  const keywords = standard ? keywordsOf(session, node) : undefined;
  const subject: Subject = {
    base: propertiesPath(root, node),
    keywords,
    node,
    type,
    problems: problems.map((problem) => ({ field: fieldOf(problem), problem })),
    edit: (change, path, value) => editProperty(change, node.id, path, value),
  };
  const fieldNames = [...(type?.properties.map(({ name }) => name) ?? []), ...Object.keys(asDict(type && properties))];
  // The server reads a few things that the browser cannot. Empty fields would then misstate the node.
  const unread = useSessionState(
    (state) => state.checked && !state.broken && at(root, pathOf(root, node)) === undefined,
  );
  useWantedField();
  if (unread) return <p className="inspector-body">{standardWords.unread}</p>;

  return (
    <>
      <div className="inspector-head">
        <Tile icon={node.icon} category={node.category} />
        <div>
          <TextBox
            id="element-name"
            className="name-box"
            aria-label={say.inspector.name}
            value={node.name}
            onCommit={(name) => session.perform((change) => rename(change, node.id, name.trim()))}
          />
          <p title={pick(type?.help)}>
            {[...new Set([pick(type?.title), shortType(node.type)])].filter(Boolean).join(" · ")}
          </p>
        </div>
        {type && !type.source && (
          <a
            className="button ghost small icon-only"
            href={`/elements/${shortType(type.name)}`}
            target="_blank"
            rel="noopener"
            aria-label={types.referenceOf(shortType(type.name))}
            title={types.reference}
          >
            <Icon name="book-open" />
          </a>
        )}
        <IconButton icon="trash-2" label={say.inspector.delete} onClick={() => requestDelete(session)} />
      </div>
      <div className="inspector-body">
        <FieldProblems problems={problems.filter((problem) => !fieldNames.includes(fieldOf(problem).split(".")[0]))} />
        {node.policy && (type || standard) && <Targets policy={node} type={type} />}
        {type ? (
          <SubjectContext value={subject}>
            {standard && (
              <Within node={node} keywords={keywords}>
                <Leading node={node} type={type} />
              </Within>
            )}
            {isStack(node) && <TemplateChoice node={node} />}
            <Workload properties={properties} />
            <Fields
              property={{ type: "object", properties: propertiesOf(root, node, type) }}
              path={[]}
              value={properties}
            />
            {standard && (
              <Within node={node} keywords={keywords}>
                <Following node={node} type={type} />
              </Within>
            )}
            <Attributes node={node} type={type} />
          </SubjectContext>
        ) : (
          !node.group && (
            <p className="field-help">
              {node.unknown || !isProvided(node.type) ? say.inspector.unknownType : types.loading}
            </p>
          )
        )}
        {standard ? (
          <Within node={node} keywords={keywords}>
            <Remaining node={node} typed={Boolean(type)} />
          </Within>
        ) : (
          <InBlueprint>
            <OwnKeys node={node} />
          </InBlueprint>
        )}
      </div>
    </>
  );
}
