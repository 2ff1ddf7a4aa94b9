// The obvious answers to the server's problems. Each is one gesture, and the server judges the result.

import type { DiagramNode } from "../../canvas/diagram";
import type { Problem } from "../api";
import { type Change, Refusal } from "../blueprint/change";
import { fitAddresses } from "../blueprint/containment";
import { editProperty } from "../blueprint/gestures";
import { formatAddress, parseCidr } from "../blueprint/network";
import { declareInput } from "../blueprint/parameters";
import { pathOf, prune, referenceTo } from "../blueprint/references";
import { callTo, likelyVersion, sectionPath, syntaxOf, versionKey } from "../blueprint/syntax";
import { accepts, dotted, propertyAt } from "../catalog";
import { createFile } from "../files/actions";
import { meantBy, objectionTo, usesOf } from "../files/paths";
import { declare, inputFor } from "../form/declarations";
import { words } from "../form/messages";
import type { Section } from "../form/opened";
import { editWithin } from "../form/standard/edits";
import { words as standardWords } from "../form/standard/messages";
import type { Session } from "../session";
import { at, isScalar, type Path, same, type Value } from "../text/value";
import { fieldOf } from "../troubles";
import { nodeOf, type Place, placeOf } from "./place";

export interface Fix {
  title: string;
  apply(change: Change): void;
}

const missing = new Set(["tosca.required", "tosca.expected", "tosca.unset"]);
const needless = /^tosca\.(unknown_(key|property|section|field)|unmapped)$/;
const removable = /^standard\.undeployable\.(workflow|substitution)$/;
const undeclared: Record<string, Section> = {
  "tosca.unknown_input": "inputs",
  "tosca.unknown_condition": "conditions",
};
const mostChoices = 3;

export function stepsOf(field: string): Path {
  return field ? field.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step)) : [];
}

function textFixes(root: Value, { code, args, suggestion }: Problem, { path, onKey }: Place): Fix[] {
  const fixes: Fix[] = [];
  const value = at(root, path);
  const offer = (title: string, apply: Fix["apply"]) =>
    fixes.push({
      title,
      apply(change) {
        if (!same(change.draft.get(path), value)) throw new Refusal(words.fix.stale);
        apply(change);
      },
    });
  if (suggestion && onKey && at(root, [...path.slice(0, -1), suggestion]) === undefined) {
    offer(words.fix.change(suggestion), ({ draft }) => draft.rename(path, suggestion));
  } else if (suggestion && !onKey && isScalar(value)) {
    offer(words.fix.change(suggestion), ({ draft }) => draft.set(path, suggestion));
  }
  const section = undeclared[code];
  if (section && isScalar(value) && value !== "") {
    const name = String(value);
    offer(words.fix.declare(name), ({ draft, catalog }) => {
      if (draft.get([...sectionPath(root, section), name]) !== undefined) return;
      // An input that stands for a whole property takes that property's type, and its secrecy.
      const { body, sigil } = syntaxOf(root);
      const type = catalog.get(String(draft.get([...path.slice(0, body.length + 2), "type"])));
      const whole = path[body.length + 2] === "properties" && path.at(-1) === `${sigil}get_input`;
      const property = type && whole ? propertyAt(type, path.slice(body.length + 3, -1)) : undefined;
      if (property) declareInput(draft, name, property, undefined);
      else declare(draft, section, name);
    });
  }
  if (needless.test(code) && onKey) {
    offer(words.fix.remove(args?.name ?? String(path.at(-1))), ({ draft }) => draft.delete(path));
  }
  if (removable.test(code) && onKey) {
    offer(words.fix.remove(String(path.at(-1))), ({ draft }) => prune(draft, path, syntaxOf(root).body));
  }
  if (code === "tosca.no_version" || code === "tosca.unknown_version") {
    offer(words.fix.version, ({ draft }) => draft.set([versionKey], likelyVersion(root), Object.keys(root ?? {})));
  }
  return fixes;
}

function propertyFixes({ catalog, state }: Session, problem: Problem, node: DiagramNode): Fix[] {
  const type = catalog.get(node.type);
  const path = stepsOf(fieldOf(problem));
  const property = type && path.length > 0 ? propertyAt(type, path) : undefined;
  if (!type || !property) return [];
  const root = state.source.value;
  const base = [...pathOf(root, node), "properties"];
  const set = (title: string, value: Value): Fix => ({
    title,
    apply: (change) => editProperty(change, node.id, path, value),
  });

  if (missing.has(problem.code)) {
    const links = type.links
      .filter((link) => link.slot && link.property === dotted(path) && !link.slot.endsWith("[]"))
      .flatMap((link) =>
        state.diagram.nodes
          .filter((other) => other !== node && accepts(link, other.type))
          .slice(0, mostChoices)
          .map(({ name }) => set(words.fix.link(name), referenceTo(root, name, link))),
      );
    const usual = at(type.starter, path) ?? property.default ?? property.choices?.[0];
    const filled =
      typeof usual === "string" ? usual.replaceAll("{{name}}", node.name).replaceAll("{{number}}", "1") : usual;
    const ask: Fix = {
      title: words.fix.input,
      apply: (change) =>
        editProperty(
          change,
          node.id,
          path,
          callTo(root, "get_input", inputFor(change.draft, [...base, ...path], property, type)),
        ),
    };
    const fill =
      isScalar(filled) && filled !== "" && !property.secret ? [set(words.fix.fill(String(filled)), filled)] : [];
    return [...links, ...fill, ask];
  }
  const misplaced = problem.code === "tosca.check.inside" || problem.code === "tosca.check.overlap";
  if (!misplaced || !isScalar(at(state.source.value, [...base, ...path]))) return [];
  if (property.format === "cidr" && node.parent) {
    return [{ title: words.fix.range, apply: (change) => fitAddresses(change, node.id, true) }];
  }
  const range = property.name === "gateway" && parseCidr(at(state.source.value, [...base, "cidr"]));
  return range ? [set(words.fix.fill(formatAddress(range.start + 1)), formatAddress(range.start + 1))] : [];
}

function standardFixes(session: Session, { code }: Problem, { path, onKey }: Place, node?: DiagramNode): Fix[] {
  const [root, { entries }] = [session.state.source.value, session.files];
  if (!syntaxOf(root).standard) return [];
  if (code === "standard.undeployable.machine" && node) {
    const address = ["attributes", "public_address"];
    const apply: Fix["apply"] = ({ draft }) => editWithin(draft, pathOf(draft.value, node), address, "localhost");
    return [{ title: standardWords.useLocalhost, apply }];
  }
  const written = at(root, path);
  if (onKey || typeof written !== "string" || !/\.(sh|bash|py|ya?ml)$/i.test(written)) return [];
  const file = meantBy(entries, written);
  const lacking = !objectionTo(entries, file) && usesOf(root, entries, file).length > 0;
  return lacking ? [{ title: words.fix.create(file), apply: () => void createFile(session, file) }] : [];
}

export function fixesFor(session: Session, problem: Problem): Fix[] {
  const place = placeOf(session, problem);
  if (!place || session.state.broken) return [];
  const node = nodeOf(session, problem);
  return [
    ...textFixes(session.state.source.value, problem, place),
    ...standardFixes(session, problem, place, node),
    ...(node ? propertyFixes(session, problem, node) : []),
  ];
}
