// The rules on a standard input's value: a list of constraints in 1.x, and one validation clause in 2.0.
import { prune } from "../../blueprint/references";
import { callOf, callTo, syntaxOf } from "../../blueprint/syntax";
import type { Draft } from "../../text/draft";
import { onOneLine } from "../../text/render";
import { asDict, asList, at, isList, type Path, same, type Value } from "../../text/value";

export interface Rule {
  path: Path;
  /** Its name as a constraint, and where its operand is. A rule of any other shape has neither. */
  name?: string;
  operand?: Path;
}

const comparisons = ["valid_values", "equal", "greater_than", "greater_or_equal", "less_than", "less_or_equal"];

/** For each constraint, the function that says the same in a clause, and whether that is of the value's length. */
const clauses = new Map<string, readonly [string, boolean]>([
  ...comparisons.map((name) => [name, [name, false]] as const),
  ["length", ["equal", true]],
  ["min_length", ["greater_or_equal", true]],
  ["max_length", ["less_or_equal", true]],
  ["pattern", ["matches", false]],
]);

const isClause = (root: Value) => syntaxOf(root).limits.form === "clause";
const subjectOf = (root: Value, length: boolean) => (length ? callTo(root, "length", ["$value"]) : "$value");

export const ruleNames = (root: Value) => [...clauses.keys(), ...(isClause(root) ? [] : ["in_range"])];

function clauseAt(root: Value, path: Path): Rule {
  const call = callOf(root, at(root, path));
  const [subject, ...others] = asList(call?.argument);
  for (const [name, [test, length]] of clauses) {
    if (call?.name === test && others.length === 1 && same(subject, subjectOf(root, length))) {
      return { path, name, operand: [...path, call.key, 1] };
    }
  }
  return { path };
}

function constraintAt(root: Value, path: Path): Rule {
  const [name = "", ...others] = Object.keys(asDict(at(root, path)));
  return others.length === 0 && ruleNames(root).includes(name) ? { path, name, operand: [...path, name] } : { path };
}

export function rulesOf(root: Value, input: Path): Rule[] {
  const path = [...input, syntaxOf(root).limits.key];
  const value = at(root, path);
  if (value == null) return [];
  if (!isClause(root))
    return isList(value) ? value.map((_, index) => constraintAt(root, [...path, index])) : [{ path }];
  const all = callOf(root, value);
  if (all?.name !== "and" || !isList(all.argument)) return [clauseAt(root, path)];
  return all.argument.map((_, index) => clauseAt(root, [...path, all.key, index]));
}

export function addRule(draft: Draft, input: Path, name: string, operand: Value): void {
  const root = draft.value;
  const path = [...input, syntaxOf(root).limits.key];
  const [present, [test = name, length = false] = []] = [draft.get(path), clauses.get(name)];
  const clause = callTo(root, test, onOneLine([subjectOf(root, length), operand]));
  const all = callOf(root, present);
  if (!isClause(root)) {
    if (present != null && !isList(present)) draft.set(path, [present]);
    draft.append(path, { [name]: operand });
  } else if (all?.name === "and" && isList(all.argument)) draft.append([...path, all.key], clause);
  else draft.set(path, present == null ? clause : callTo(root, "and", [present, clause]));
}

export function removeRule(draft: Draft, input: Path, { path }: Rule): void {
  prune(draft, path, input);
  // $and takes at least two.
  const whole = [...input, syntaxOf(draft.value).limits.key];
  const all = callOf(draft.value, draft.get(whole));
  const [only, ...others] = all?.name === "and" ? asList(all.argument) : [];
  if (only !== undefined && others.length === 0) draft.set(whole, only);
}
