// A standard node's requirements, and the relationship that each makes.
import type { DiagramEdge, DiagramNode } from "../../../canvas/diagram";
import { IconButton } from "../../../canvas/Icon";
import { followReferences } from "../../blueprint/containment";
import { requirerOf } from "../../blueprint/copies";
import { connect } from "../../blueprint/linking";
import { dependency, type Requirement, requirementsOf } from "../../blueprint/references";
import { assign } from "../../blueprint/requirements";
import { sectionPath } from "../../blueprint/syntax";
import type { LinkType, NodeType } from "../../catalog";
import { useSession, useSessionState } from "../../context";
import { say } from "../../messages";
import type { Session } from "../../session";
import { at, type Path, type Value } from "../../text/value";
import { keysAt } from "../functions";
import { Fields } from "../groups";
import { fieldId, useSubject } from "../subject";
import { definitionOf, namesIn, useDefinitions } from "./definitions";
import { long, templateNamed } from "./edits";
import { interfacesOf } from "./inheritedScripts";
import { words } from "./messages";
import { Operations } from "./Operations";
import { Adder, Fold, OtherKeys, ProblemsAt, Section, Select } from "./parts";
import { Within } from "./Within";

function candidatesFor({ state, catalog }: Session, node: DiagramNode, link: LinkType | undefined): DiagramNode[] {
  return state.diagram.nodes.filter(
    (other) => other.id !== node.id && !other.policy && (!link || catalog.fulfils(link, node.type, other.type)),
  );
}

interface RelationshipProps {
  path: Path;
  value: Value | undefined;
  type?: Partial<NodeType>;
  stem: string;
}

function Relationship({ path, value, type, stem }: RelationshipProps) {
  const definitions = useDefinitions();
  const interfaces = interfacesOf(type, (name) => definitionOf(definitions, "relationship_types", name));
  const part = (key: string) => ({ path: [...path, key], value: at(value, [key]) });
  return (
    <>
      <Fields property={{ type: "object", properties: type?.properties ?? [] }} {...part("properties")} />
      <Operations interfaces={interfaces} stem={stem} {...part("interfaces")} />
      <OtherKeys path={path} value={value} known={["type", "properties", "interfaces"]} />
    </>
  );
}

interface Props {
  node: DiagramNode;
  requirement: Requirement;
}

/** One requirement as it is written. A selected line has no choice of target, as its ends are dragged. */
function Assignment({ node, requirement: { index, key, path: source }, onLine }: Props & { onLine?: boolean }) {
  const session = useSession();
  const { type, edit, write } = useSubject();
  const definitions = useDefinitions();
  const root = useSessionState((state) => state.source.value);
  const path = ["requirements", index, key];
  const value = long(at(root, source), "node");
  const link = type?.links.find(({ property }) => property === key);
  const target = session.state.diagram.nodes.find(({ name, policy }) => !policy && name === value.node);
  const offered = target && link ? session.catalog.capabilitiesFor(link, node.type, target.type) : [];
  const template = templateNamed(root, value.relationship);
  const named = long(value.relationship, "type").type;
  const typeName = (template ? at(root, [...template, "type"]) : named) ?? link?.relationship;
  const relationship = { type: definitionOf(definitions, "relationship_types", typeName), stem: `${node.name}-${key}` };
  const asked = definitionOf(definitions, "relationship_types", link?.relationship)?.name;
  const types = namesIn(definitions, "relationship_types").filter(
    (name) =>
      !asked || name === asked || definitionOf(definitions, "relationship_types", name)?.ancestors?.includes(asked),
  );
  const keywords = { SELF: undefined, SOURCE: node.name, TARGET: target?.name };

  const retarget = (name: string) =>
    session.perform((change) => {
      const to = change.scene.named(name);
      if (!to || !link) return edit(change, [...path, "node"], name || undefined);
      assign(change, { from: change.node(node.id), link, to }, target?.name);
      followReferences(change, node.id, [name]);
    });
  const select = (step: string) => ({ id: fieldId([...path, step]), value: value[step] });
  return (
    <>
      <ProblemsAt paths={[path, ...["node", "capability", "relationship"].map((step) => [...path, step])]} />
      {!onLine && (
        <Select
          {...select("node")}
          label={words.target}
          none={words.anyTarget}
          choices={candidatesFor(session, node, link).map(({ name }) => name)}
          onChoose={retarget}
        />
      )}
      <Select
        {...select("capability")}
        label={words.capability}
        none={words.anyCapability}
        choices={offered.map(({ name }) => name)}
        onChoose={(name) => write([...path, "capability"], name || undefined)}
      />
      <Select
        {...select("relationship")}
        value={named}
        label={words.relationship}
        none={link?.relationship && say.field.byDefault(link.relationship)}
        choices={[...keysAt(root, sectionPath(root, "relationship_templates")), ...types]}
        onChoose={(name) => write([...path, "relationship", "type"], name || undefined)}
      />
      {template && <p className="field-help">{words.sharedTemplate(String(named))}</p>}
      <Within node={node} base={template} keywords={keywords}>
        {template ? (
          <Relationship {...relationship} path={[]} value={at(root, template)} />
        ) : (
          <Relationship {...relationship} path={[...path, "relationship"]} value={value.relationship} />
        )}
      </Within>
      <OtherKeys path={path} value={value} known={["node", "capability", "relationship"]} />
    </>
  );
}

export function Requirements({ node, type }: { node: DiagramNode; type: NodeType }) {
  const session = useSession();
  const { write } = useSubject();
  const source = useSessionState((state) => state.source);
  const diagram = useSessionState((state) => state.diagram);
  const written = requirementsOf(source.value, requirerOf(source.value, node.name));
  const links = type.links.filter(({ slot }) => !slot);
  const count = (link: LinkType) => written.filter(({ key }) => key === link.property).length;
  const ways = links
    .filter((link) => !link.most || count(link) < link.most)
    .flatMap((link) => candidatesFor(session, node, link).map((to) => ({ link, to })))
    .filter(({ link, to }) => !written.some(({ key, target }) => key === link.property && target === to.name));
  const met = ({ property, contained }: LinkType) =>
    (contained && node.parent) || diagram.edges.some((edge) => edge.from === node.id && edge.property === property);
  const unmet = links.filter((link) => count(link) < (link.least ?? 0) && !met(link));
  const add = (place: string) =>
    session.perform((change) => {
      const way = ways[Number(place)];
      if (way) connect(change, node.id, way.to.id, way.link);
      change.selection = undefined;
    });
  if (written.length + ways.length + unmet.length === 0) return null;
  const needs = unmet.map(({ property, targets, capability }) => `${property} (${targets[0] ?? capability})`);
  return (
    <Section title={words.requirements} help={needs.length > 0 ? words.unmet(needs.join(", ")) : undefined}>
      <div>
        {written.map((requirement) => {
          const { index, key } = requirement;
          const path = ["requirements", index, key];
          const target = long(at(source.value, requirement.path), "node").node;
          return (
            <Fold
              key={`${index} ${key}`}
              title={key}
              note={String(target ?? words.anyTarget)}
              path={path}
              beside={<IconButton icon="x" label={say.field.remove(key)} onClick={() => write(path, undefined)} />}
            >
              <Assignment node={node} requirement={requirement} />
            </Fold>
          );
        })}
      </div>
      <Adder
        label={words.addRequirement}
        options={ways.map(({ link, to }, place) => [String(place), `${link.property} → ${to.name}`])}
        onChoose={add}
      />
    </Section>
  );
}

/** The requirement that a selected line stands for. */
export function LineForm({ edge }: { edge: DiagramEdge }) {
  const session = useSession();
  const source = useSessionState((state) => state.source);
  const diagram = useSessionState((state) => state.diagram);
  const [from, to] = [edge.from, edge.to].map((id) => diagram.nodes.find((node) => node.id === id));
  if (!from || !to) return null;
  const key = edge.property ?? dependency;
  const alike = requirementsOf(source.value, requirerOf(source.value, from.name)).filter(
    (requirement) => requirement.key === key,
  );
  const open = alike.find(({ target }) => !diagram.nodes.some(({ name }) => name === target));
  const requirement = alike.find(({ target }) => target === to.name) ?? (edge.matched ? open : undefined);
  const writeDown = () =>
    session.perform((change) => {
      const link = change.catalog.get(from.type)?.links.find(({ property }) => property === key);
      if (link) assign(change, { from, link, to });
      change.linksChanged(from.id);
    });
  return (
    <div className="inspector-body">
      {edge.matched && <p className="field-help">{words.matched}</p>}
      {requirement ? (
        <Within node={from} keywords={{}}>
          <Assignment node={from} requirement={requirement} onLine />
        </Within>
      ) : edge.matched ? (
        <button type="button" className="button small" onClick={writeDown}>
          {words.writeDown}
        </button>
      ) : (
        <p className="field-help">{words.notOwn}</p>
      )}
    </div>
  );
}
