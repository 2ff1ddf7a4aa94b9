// What a standard node has besides its properties.
import { useState } from "react";
import type { DiagramNode } from "../../../canvas/diagram";
import { Icon, IconButton } from "../../../canvas/Icon";
import { useSlice } from "../../../canvas/store";
import { originalOf } from "../../blueprint/copies";
import { callOf, syntaxOf } from "../../blueprint/syntax";
import type { NodeType } from "../../catalog";
import { useSession, useSessionState } from "../../context";
import { pathsOf, writtenAs } from "../../files/paths";
import { say } from "../../messages";
import { asDict, at, isScalar, type Path, type Value } from "../../text/value";
import { Field } from "../Field";
import { Fields } from "../groups";
import { words as formWords } from "../messages";
import { focusField, useSubject } from "../subject";
import { namesIn, useDefinitions } from "./definitions";
import { long } from "./edits";
import { interfacesOf } from "./inheritedScripts";
import { words } from "./messages";
import { Operations } from "./Operations";
import { Adder, Fold, OtherKeys, ProblemsAt, Section } from "./parts";
import { Requirements } from "./Requirements";

interface Props {
  node: DiagramNode;
  type: NodeType;
}

const addresses = ["public_address", "private_address"];
const isMachine = ({ attributes }: NodeType) => addresses.every((name) => attributes.some((it) => it.name === name));

/** Gives the path and the value of a part of the node. */
function useParts(): (...path: Path) => { path: Path; value: Value | undefined } {
  const { base } = useSubject();
  const root = useSessionState((state) => state.source.value);
  return (...path) => ({ path, value: at(root, [...base, ...path]) });
}

function Attribute({ name, type }: { name: string; type: NodeType }) {
  const part = useParts();
  const root = useSession().state.source.value;
  const { value } = part("attributes", name);
  const keys = Object.keys(asDict(value));
  const described =
    !callOf(root, value) && keys.includes("value") && keys.every((key) => /^(value|description)$/.test(key));
  const { help } = type.attributes.find((attribute) => attribute.name === name) ?? {};
  return (
    <Field
      property={{ type: addresses.includes(name) ? "string" : "any", label: name, help }}
      {...(described ? part("attributes", name, "value") : part("attributes", name))}
    />
  );
}

/** What comes before a node's properties. */
export function Leading({ node, type }: Props) {
  const original = node.policy ? undefined : originalOf(useSession().state.source.value, node.name);
  return (
    <>
      {original && <p className="field-help">{words.copyOf(original)}</p>}
      {isMachine(type) && (
        <section className="machine" aria-label={words.machine}>
          <h3>
            <Icon name="server" />
            {words.machine}
          </h3>
          <p className="field-help">{words.machineHelp}</p>
          <div className="field-pair">
            {addresses.map((name) => (
              <Attribute key={name} name={name} type={{ ...type, attributes: [] }} />
            ))}
          </div>
        </section>
      )}
    </>
  );
}

function Assigned({ type }: { type: NodeType }) {
  const part = useParts();
  const [begun, setBegun] = useState<string[]>([]);
  const elsewhere = isMachine(type) ? addresses : [];
  const shown = [...new Set([...Object.keys(asDict(part("attributes").value)), ...begun])];
  const others = type.attributes.filter(({ name }) => !shown.includes(name) && !elsewhere.includes(name));
  if (shown.length + others.length === 0) return null;
  return (
    <Section title={words.assigned}>
      {shown.map((name) => !elsewhere.includes(name) && <Attribute key={name} name={name} type={type} />)}
      <Adder
        label={words.assign}
        options={others.map(({ name }) => [name, name])}
        onChoose={(name) => {
          setBegun([...begun, name]);
          focusField(["attributes", name]);
        }}
      />
    </Section>
  );
}

function Capabilities({ type }: { type: NodeType }) {
  const part = useParts();
  const offered = (type.capabilities ?? []).filter(({ properties }) => properties?.length);
  const names = [...new Set([...offered.map(({ name }) => name), ...Object.keys(asDict(part("capabilities").value))])];
  if (names.length === 0) return null;
  return (
    <Section title={words.capabilities}>
      <div>
        {names.map((name) => {
          const [whole, own] = [part("capabilities", name), part("capabilities", name, "properties")];
          // Unfolding a capability has already asked for its properties, so none is held back.
          const properties = (offered.find((it) => it.name === name)?.properties ?? []).map((it) => ({
            ...it,
            expected: true,
          }));
          const note = Object.entries(asDict(own.value)).map(([key, value]) =>
            isScalar(value) ? `${key}: ${value}` : key,
          );
          return (
            <Fold key={name} title={name} note={note.join(", ")} path={whole.path}>
              <ProblemsAt paths={[whole.path, own.path]} />
              <Fields property={{ type: "object", properties }} {...own} />
              <OtherKeys {...whole} known={["properties"]} />
            </Fold>
          );
        })}
      </div>
    </Section>
  );
}

function Artifacts() {
  const session = useSession();
  const { edit, write } = useSubject();
  const part = useParts();
  const entries = useSlice(session.files.store, (state) => state.entries);
  const files = pathsOf(entries).map((path) => writtenAs(entries, path));
  const types = namesIn(useDefinitions(), "artifact_types");
  const written = asDict(part("artifacts").value);
  const add = (file: string) => {
    const stem = file.replace(/^.*\/|(?<=[^/])\.[^./]*$/g, "").replace(/[^\p{L}\p{N}_-]/gu, "_");
    let name = stem;
    for (let number = 2; Object.hasOwn(written, name); number++) name = `${stem}_${number}`;
    const type = types.find((it) => /(^|[.:])File$/.test(it));
    session.perform((change) => edit(change, ["artifacts", name], type ? { type, file } : file));
  };
  return (
    <Section title={words.artifacts}>
      <div>
        {Object.entries(written).map(([name, artifact]) => {
          const [path, value] = [["artifacts", name], long(artifact, "file")];
          const field = (key: string, label: string, choices?: string[]) => (
            <Field
              property={{ type: "string", literal: true, label, choices, openChoices: true }}
              path={[...path, key]}
              value={value[key]}
            />
          );
          return (
            <Fold
              key={name}
              title={name}
              note={String(value.file ?? "")}
              path={path}
              beside={<IconButton icon="x" label={say.field.remove(name)} onClick={() => write(path, undefined)} />}
            >
              <ProblemsAt paths={[path]} />
              {field("file", words.file, files)}
              {field("type", formWords.type, types)}
              {field("deploy_path", words.deployPath)}
              <OtherKeys path={path} value={value} known={["file", "type", "deploy_path"]} />
            </Fold>
          );
        })}
      </div>
      <Adder label={words.addArtifact} options={files.map((file) => [file, file])} onChoose={add} />
      {files.length === 0 && (
        <button type="button" className="button ghost small" onClick={() => session.files.show()}>
          <Icon name="upload" />
          {words.uploadFirst}
        </button>
      )}
    </Section>
  );
}

/** The keys of a node whose problems are shown at their own fields. */
export const partKeys = ["interfaces", "requirements", "capabilities", "artifacts", "attributes"];

/** What follows a node's properties. */
export function Following({ node, type }: Props) {
  const part = useParts();
  const { catalog } = useSession();
  const interfaces = part("interfaces");
  if (node.policy) return null;
  const hasOperations = Boolean(type.interfaces?.length) || interfaces.value !== undefined;
  return (
    <>
      {(hasOperations || (node.undeployable && type.source)) && (
        <Section title={words.operations} help={hasOperations ? words.operationsHelp : words.noOperations}>
          <Operations interfaces={interfacesOf(type, (name) => catalog.get(name))} stem={node.name} {...interfaces} />
        </Section>
      )}
      <Requirements node={node} type={type} />
      <Capabilities type={type} />
      {type.source && <Artifacts />}
      {type.source && <Assigned type={type} />}
    </>
  );
}

/** A node's count and description, and the keys that the form has no other place for. */
export function Remaining({ node, typed }: { node: DiagramNode; typed: boolean }) {
  const part = useParts();
  const { count } = syntaxOf(useSession().state.source.value);
  const placed = ["type", "description", "metadata", ...(node.policy ? ["targets", "members"] : [count ?? ""])];
  if (typed) placed.push("properties", ...(node.policy ? [] : partKeys));
  const help = { en: words.countHelp, zh: words.countHelp };
  return (
    <div className="form-section spaced">
      {count && !node.policy && <Field property={{ type: "integer", label: words.count, help }} {...part(count)} />}
      <Field property={{ type: "string", label: say.inspector.description, literal: true }} {...part("description")} />
      <OtherKeys {...part()} known={placed} />
    </div>
  );
}
