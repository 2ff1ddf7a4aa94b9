import type { ReactNode } from "react";
import { edgeId } from "../../canvas/diagram";
import { Icon, IconButton, Tile } from "../../canvas/Icon";
import { say as canvasSay } from "../../canvas/messages";
import { assignedIn } from "../blueprint/requirements";
import { sectionPath, syntaxOf, withinBody } from "../blueprint/syntax";
import { useSession, useSessionState } from "../context";
import { requestDelete } from "../drawing/deleting";
import { LoadedPanel } from "../loading/Loaded";
import { say } from "../messages";
import { useCommands } from "../Slot";
import { asDict, at, children, isScalar, type Path, type Value } from "../text/value";
import { nodeFormChunk } from "./nodeFormChunk";
import { openDeclarations, type Section, sectionIcons, sectionsOf } from "./opened";
import { TextBox } from "./TextBox";
import { titles } from "./titles";

function Head({ icon, title, note, children }: { icon: string; title: string; note?: string; children?: ReactNode }) {
  return (
    <div className="inspector-head">
      <Tile icon={icon} category="" />
      <div>
        <h2>{title}</h2>
        <p title={note}>{note}</p>
      </div>
      {children}
    </div>
  );
}

function keptParts(root: Value): Path[] {
  if (!syntaxOf(root).sections.includes("workflows")) return [];
  const [workflows, substitution] = [sectionPath(root, "workflows"), sectionPath(root, "substitution_mappings")];
  const named = children(at(root, workflows)).map(([name]) => [...workflows, name]);
  return children(at(root, substitution)).length > 0 ? [...named, substitution] : named;
}

function Declared({ section }: { section: Section }) {
  const names = Object.keys(
    asDict(useSessionState((state) => at(state.source.value, sectionPath(state.source.value, section)))),
  );
  const none = { inputs: say.inspector.noInputs, outputs: say.inspector.noOutputs, mappings: "", conditions: "" }[
    section
  ];
  return (
    <div className="form-section">
      <div className="field-row">
        <h3>{titles.sections[section]}</h3>
        <IconButton
          icon={names.length > 0 ? "pencil" : "plus"}
          label={titles.edit[section]}
          onClick={() => openDeclarations(section)}
        />
      </div>
      {names.length === 0 && none && <p className="field-help">{none}</p>}
      <div className="row chips">
        {names.map((name) => (
          <button key={name} type="button" className="call" onClick={() => openDeclarations(section, name)}>
            <Icon name={sectionIcons[section]} />
            <span>{name}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

/** The workflows and the substitution mapping, which have no place on the canvas. */
function Kept() {
  const session = useSession();
  const root = useSessionState((state) => state.source.value);
  const paths = keptParts(root);
  if (paths.length === 0) return null;
  return (
    <section className="form-section" aria-label={say.inspector.kept}>
      <h3>{say.inspector.kept}</h3>
      <p className="field-help">{say.inspector.keptHelp}</p>
      <div className="row chips">
        {paths.map((path) => (
          <button key={path.join()} type="button" className="call" onClick={() => session.showInText(path)}>
            <Icon name="ban" />
            <span>{withinBody(path).join(".")}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function Arranging() {
  const commands = useCommands().filter((it) => it.group === "arrange" && !it.keysOnly && (it.enabled?.() ?? true));
  return (
    <div className="inspector-body arranging">
      {commands.map(({ id, icon, title, run }) => (
        <button key={id} type="button" className="button small" onClick={() => run()}>
          <Icon name={icon} />
          <span>{title}</span>
        </button>
      ))}
    </div>
  );
}

function Overview() {
  const session = useSession();
  const root = useSessionState((state) => state.source.value);
  const description = at(root, ["description"]);
  const later = ["imports", "inputs", "node_templates", ...syntaxOf(root).body.map(String)];
  const describe = (text: string) =>
    session.perform(({ draft }) =>
      text === "" ? draft.delete(["description"]) : draft.set(["description"], text, later),
    );
  return (
    <>
      <Head icon="file-code" title={say.inspector.blueprint} note={say.inspector.overview} />
      <div className="inspector-body">
        <div className="field">
          <label htmlFor="description">{say.inspector.description}</label>
          <TextBox
            id="description"
            rows={2}
            value={isScalar(description) ? String(description ?? "") : ""}
            onCommit={describe}
          />
        </div>
        <Kept />
        {sectionsOf(root).map((section) => (
          <Declared key={section} section={section} />
        ))}
      </div>
    </>
  );
}

function Selection() {
  const session = useSession();
  const selected = useSessionState((state) => state.selected);
  const { nodes, edges } = useSessionState((state) => state.diagram);
  const standard = useSessionState((state) => syntaxOf(state.source.value).standard);
  const node = nodes.find(({ id }) => selected.has(id));
  const edge = edges.find((candidate) => selected.has(edgeId(candidate)));
  const nameOf = (id: string) => nodes.find((candidate) => candidate.id === id)?.name ?? "";
  const remove = <IconButton icon="trash-2" label={say.inspector.delete} onClick={() => requestDelete(session)} />;

  if (selected.size > 1) {
    return (
      <>
        <Head icon="layers" title={say.inspector.several(selected.size)}>
          {remove}
        </Head>
        <Arranging />
      </>
    );
  }
  if (node) {
    return (
      <LoadedPanel key={node.id} chunk={nodeFormChunk}>
        {({ NodeForm }) => <NodeForm node={node} />}
      </LoadedPanel>
    );
  }
  if (!edge) return <Overview />;
  const [from, to, { property }] = [nameOf(edge.from), nameOf(edge.to), edge];
  const required =
    standard && property && (edge.matched || assignedIn(session.state.source.value, from, property).length > 0);
  const kind = required ? say.inspector.requirement : property ? say.inspector.link : say.inspector.dependency;
  return (
    <>
      <Head
        icon="link"
        title={edge.kind === "policy" ? titles.targets : kind}
        note={required ? say.inspector.fulfils(from, to, property) : canvasSay.link(from, to, property)}
      >
        {remove}
      </Head>
      {standard && edge.kind !== "policy" && (
        <LoadedPanel key={edgeId(edge)} chunk={nodeFormChunk}>
          {({ LineForm }) => <LineForm edge={edge} />}
        </LoadedPanel>
      )}
    </>
  );
}

export function Inspector() {
  return (
    <fieldset disabled={useSessionState((state) => state.broken)}>
      <Selection />
    </fieldset>
  );
}
