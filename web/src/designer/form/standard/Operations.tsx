// The operations of a node or a relationship, each with its script.
import { Icon, IconButton } from "../../../canvas/Icon";
import { useSlice } from "../../../canvas/store";
import { type Change, Refusal } from "../../blueprint/change";
import { syntaxOf } from "../../blueprint/syntax";
import { type Interface, pick } from "../../catalog";
import { useSession } from "../../context";
import { createFile } from "../../files/actions";
import { meantBy, pathsOf, writtenAs } from "../../files/paths";
import { pickFrom } from "../../keyboard/picker";
import { say } from "../../messages";
import { onOneLine } from "../../text/render";
import { asDict, asList, at, type Path, type Value } from "../../text/value";
import { Field } from "../Field";
import type { FieldType } from "../fieldType";
import { typeOfNode } from "../functions";
import { Fields } from "../groups";
import { fieldId, useSubject } from "../subject";
import { TextBox } from "../TextBox";
import { declareAttribute, long, operationNames, operationPath, scriptOf, scriptPath } from "./edits";
import { inheritedFile } from "./inheritedScripts";
import { words } from "./messages";
import { Fold, OtherKeys, ProblemsAt } from "./parts";

interface Part {
  path: Path;
  value: Value | undefined;
}

const inputs: FieldType = { type: "map", literal: true, label: words.inputs, item: { type: "any" } };

/** Each output of a script, and the attribute that it becomes. */
function Outputs({ path, value }: Part) {
  const session = useSession();
  const { keywords = {}, edit, write } = useSubject();
  const scope = { root: session.state.source.value, catalog: session.catalog };
  const owners = syntaxOf(scope.root).keywords.filter((keyword) => keyword in keywords && keyword !== "HOST");
  const add = (name: string) =>
    session.perform((change) => {
      if (at(value, [name]) !== undefined) throw new Refusal(say.refuse.keyTaken(name));
      if (!name) return;
      // A relationship's script most often reports to its source.
      const [owner, node] = keywords.SELF ? ["SELF", keywords.SELF] : ["SOURCE", keywords.SOURCE ?? ""];
      const type = typeOfNode(scope, node);
      const known = [...(type?.attributes ?? []), ...(type?.properties ?? [])].map((it) => it.name);
      const attribute = known.includes(name) ? name : name.toLowerCase();
      edit(
        change,
        [...path, name],
        onOneLine(owners.includes(owner) ? [owner, attribute] : ["SELF", owner, attribute]),
      );
      if (type && !known.includes(attribute)) {
        change.remark = words.declared(attribute, declareAttribute(change.draft, node, attribute));
      }
    });
  return (
    <fieldset className="field" id={fieldId(path)} tabIndex={-1} aria-label={words.outputs}>
      <span className="field-label">{words.outputs}</span>
      <p className="field-help">{words.outputsHelp}</p>
      {Object.entries(asDict(value)).map(([name, mapping]) => {
        const [owner, attribute, ...more] = asList(mapping).map(String);
        if (owner === undefined || attribute === undefined || more.length > 0) {
          return (
            <Field
              key={name}
              as="item"
              property={{ type: "any", literal: true }}
              path={[...path, name]}
              value={mapping}
            />
          );
        }
        const choices = typeOfNode(scope, keywords[owner] ?? "")?.attributes.map((it) => it.name);
        const remove = () => write([...path, name], undefined);
        return (
          <div key={name} className="field-row mapping">
            <Field
              as="operand"
              property={{ type: "string", literal: true, label: words.attributeFor(name), choices, openChoices: true }}
              path={[...path, name, 1]}
              value={attribute}
              actions={
                <>
                  {owners.length > 1 && (
                    <select
                      className="input small"
                      aria-label={words.ownerFor(name)}
                      value={owner}
                      onChange={({ target }) => write([...path, name, 0], target.value)}
                    >
                      {[...new Set([...owners, owner])].map((keyword) => (
                        <option key={keyword}>{keyword}</option>
                      ))}
                    </select>
                  )}
                  <IconButton icon="x" label={say.field.remove(name)} onClick={remove} />
                </>
              }
            />
          </div>
        );
      })}
      <TextBox value="" aria-label={words.newOutput} placeholder={words.newOutput} onCommit={(it) => add(it.trim())} />
    </fieldset>
  );
}

interface OperationProps extends Part {
  name: string;
  /** What a new script is named after. */
  stem: string;
  type?: NonNullable<Interface["operations"]>[number];
}

function Operation({ path, value, name, stem, type }: OperationProps) {
  const session = useSession();
  const { base, edit, keywords = {} } = useSubject();
  const entries = useSlice(session.files.store, (state) => state.entries);
  const { mapsOutputs } = syntaxOf(session.state.source.value);
  const [script, inherited] = [scriptOf(value), type?.implementation];
  const own = long(value, "implementation");
  const part = (key: string) => ({ path: [...path, key], value: own[key] });
  const written = pathsOf(entries).map((file) => writtenAs(entries, file));

  const use = (file: string) => (change: Change) => edit(change, [...path, ...scriptPath], file);
  const add = async () => {
    const begun = `scripts/${`${stem}-${name}`.replace(/[^\p{L}\p{N}_.-]/gu, "_")}`;
    let fresh = `${begun}.sh`;
    for (let number = 2; session.files.has(meantBy(entries, fresh)); number++) fresh = `${begun}-${number}.sh`;
    const others = written.filter((file) => !/\.(ya?ml|meta|json|md)$/i.test(file));
    const items = [
      { key: fresh, title: words.create(fresh), detail: words.newScript, icon: "file-plus" },
      ...others.map((file) => ({ key: file, title: file, icon: "file-code" })),
    ];
    const chosen = others.length > 0 ? await pickFrom({ title: words.scriptFor(name), items }) : items[0];
    if (chosen?.key === fresh) createFile(session, meantBy(entries, fresh), use(fresh));
    else if (chosen) session.perform(use(chosen.key));
  };
  // The script may be given by the name of one of the node's artifacts.
  const artifact = script && at(session.state.source.value, [...base, "artifacts", script]);
  const file =
    script === undefined
      ? (inherited && inheritedFile(entries, inherited, type?.source)) || ""
      : meantBy(entries, String(long(artifact, "file").file ?? script));
  const open = () => (session.files.has(file) ? session.files.show(file) : createFile(session, file));
  const editable = session.files.has(file) || script !== undefined;

  const beside = (
    <>
      {script === undefined && (
        <button type="button" className="button ghost small" aria-label={words.addScriptTo(name)} onClick={add}>
          <Icon name="plus" />
          {!inherited && words.addScript}
        </button>
      )}
      {editable && (
        <IconButton
          icon={session.files.has(file) ? "pencil" : "file-plus"}
          label={session.files.has(file) ? words.editScript(name) : words.create(file)}
          onClick={open}
        />
      )}
    </>
  );
  const hosts = "SOURCE" in keywords ? ["SOURCE", "TARGET", "ORCHESTRATOR"] : ["SELF", "HOST", "ORCHESTRATOR"];
  const scriptHelp = inherited && words.inheritedHelp(inherited);
  return (
    <Fold title={name} note={script ?? (inherited && words.inherited(inherited))} path={path} beside={beside}>
      <ProblemsAt paths={[path, [...path, "implementation"], [...path, "implementation", "primary"]]} />
      {(type?.help || scriptHelp) && <p className="field-help">{[pick(type?.help), scriptHelp].join(" ")}</p>}
      <Field
        property={{ type: "string", literal: true, label: words.script, choices: written, openChoices: true }}
        path={[...path, ...scriptPath]}
        value={script}
      />
      <Field property={inputs} {...part("inputs")} />
      {(mapsOutputs || own.outputs !== undefined) && <Outputs {...part("outputs")} />}
      {script !== undefined && (
        <Fields
          property={{
            type: "object",
            partial: true,
            properties: [
              { name: "timeout", type: "integer", literal: true, label: words.timeout },
              { name: "operation_host", type: "string", literal: true, label: words.runsOn, choices: hosts },
              {
                name: "dependencies",
                type: "list",
                literal: true,
                label: words.dependencies,
                item: { type: "string", literal: true, label: words.file, choices: written, openChoices: true },
              },
            ],
          }}
          {...part("implementation")}
        />
      )}
      <OtherKeys path={path} value={own} known={["implementation", "inputs", "outputs"]} />
    </Fold>
  );
}

interface Props extends Part {
  interfaces: readonly Interface[];
  stem: string;
}

/** `path` leads to the key `interfaces`. */
export function Operations({ path, value, interfaces, stem }: Props) {
  const root = useSession().state.source.value;
  const names = [...new Set([...interfaces.map(({ name }) => name), ...Object.keys(asDict(value))])];
  return names.map((name, place) => {
    const written = at(value, [name]);
    const types = interfaces.find((it) => it.name === name)?.operations ?? [];
    const operations = [...new Set([...types.map((it) => it.name), ...operationNames(written)])];
    const shared = at(written, ["inputs"]);
    const rows = (
      <>
        {operations.map((operation) => {
          const inside = operationPath(root, written, operation);
          return (
            <Operation
              key={operation}
              name={operation}
              stem={stem}
              type={types.find((it) => it.name === operation)}
              path={[...path, name, ...inside]}
              value={at(written, inside)}
            />
          );
        })}
        {shared !== undefined && (
          <Field property={{ ...inputs, label: words.sharedInputs }} path={[...path, name, "inputs"]} value={shared} />
        )}
      </>
    );
    if (names.length === 1) return <div key={name}>{rows}</div>;
    return (
      <Fold key={name} title={name} path={[...path, name]} open={place === 0 || written !== undefined}>
        {rows}
      </Fold>
    );
  });
}
