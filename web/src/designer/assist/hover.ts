import type { HoverTooltipSource } from "@codemirror/view";
import { pathOf } from "../blueprint/references";
import { sectionPath, syntaxOf } from "../blueprint/syntax";
import { pick } from "../catalog";
import { spanOf } from "../editor/positions";
import { splitProse } from "../form/declarations";
import { signatureOf } from "../form/functions";
import { definitionOf } from "../form/standard/definitions";
import type { Session } from "../session";
import { at, isScalar } from "../text/value";
import { describe, type Reading } from "./describe";
import { fixesFor } from "./fixes";
import { type Place, placeAt } from "./place";
import { readingOf } from "./reading";
import { factsOf, helpOf } from "./suggestions";

export interface Help {
  title: string;
  facts: string;
  text: string;
}

export function helpAt(reading: Reading, { path, onKey }: Place): Help | undefined {
  const { root, catalog, definitions = {} } = reading;
  const { body, sigil, nodeFunctions, standard } = syntaxOf(root);
  const value = at(root, path);
  if (!onKey && !isScalar(value)) return undefined;
  const title = String(onKey ? path.at(-1) : value);
  const ofType = (name: unknown) => {
    const type =
      catalog.get(String(name)) ??
      Object.keys(definitions)
        .map((section) => definitionOf(definitions, section, name))
        .find(Boolean);
    return type && { title, facts: pick(type.title), text: pick(type.help) };
  };
  if (onKey) {
    const signature = signatureOf(root, title);
    if (signature) {
      return {
        title,
        facts: signature.operands.map(({ label }) => pick(label)).join(", "),
        text: pick(signature.help),
      };
    }
    const field = describe(reading, path);
    if (field?.name === title) return { title, facts: factsOf(field), text: helpOf(field) };
    return path.length === body.length + 2 ? ofType(at(value, ["type"])) : undefined;
  }
  const owner = path.at(-1) === 0 ? path.at(-2) : path.at(-1);
  const input = owner === `${sigil}get_input` ? at(root, [...sectionPath(root, "inputs"), title]) : undefined;
  if (input !== undefined) {
    const text = pick(splitProse(String(at(input, ["description"]) ?? "")));
    return { title, facts: String(at(input, ["type"]) ?? ""), text };
  }
  const typeOf = (node: unknown) => String(at(root, [...pathOf(root, String(node)), "type"]));
  const required = standard && path.at(-3) === "requirements";
  if (required || owner === "node" || nodeFunctions.some((name) => sigil + name === owner))
    return ofType(typeOf(title));
  if (path.at(-2) === `${sigil}get_attribute` && owner === 1) {
    const attribute = catalog.get(typeOf(at(root, path.with(-1, 0))))?.attributes.find(({ name }) => name === title);
    return attribute && { title, facts: "", text: pick(attribute.help) };
  }
  return ["type", "derived_from", "relationship", "capability"].includes(String(owner)) ? ofType(title) : undefined;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function helpTooltip(session: Session): HoverTooltipSource {
  return (view, pos) => {
    const { source, checked, broken } = session.state;
    const span = view.state.wordAt(pos);
    if (!checked || broken || !span) return null;
    const help = helpAt(readingOf(session), placeAt(source, span.from));
    if (!help) return null;
    const head = element("p", "", element("code", "", help.title), " ", element("span", "muted", help.facts));
    const dom = element("div", "cm-help", head, element("p", "", help.text));
    return { pos: span.from, end: span.to, above: true, create: () => ({ dom }) };
  };
}

/** The fixes for the problems under the pointer. The editor shows them in one tooltip with the problems' messages. */
export function fixTooltip(session: Session): HoverTooltipSource {
  return (_, pos) => {
    const { problems, doc, checked } = session.state;
    const here = problems.flatMap((problem) => {
      const span = checked && spanOf(doc, problem);
      return span && span.from <= pos && pos <= span.to ? { span, fixes: fixesFor(session, problem) } : [];
    });
    const buttons = here
      .flatMap(({ fixes }) => fixes)
      .map(({ title, apply }) =>
        Object.assign(element("button", "fix", title), { onclick: () => session.perform(apply) }),
      );
    const span = here[0]?.span;
    if (!span || buttons.length === 0) return null;
    return { pos: span.from, end: span.to, above: true, create: () => ({ dom: element("div", "fixes", ...buttons) }) };
  };
}
