import { type DiagramNode, shortType } from "../../canvas/diagram";
import { Icon } from "../../canvas/Icon";
import { targetsPath } from "../blueprint/references";
import type { NodeType } from "../catalog";
import { useSession, useSessionState } from "../context";
import { say } from "../messages";
import type { Draft } from "../text/draft";
import { asList, at } from "../text/value";
import { words } from "./messages";
import { fieldId, focusField } from "./subject";

/** The elements that a policy applies to. */
export function Targets({ policy, type }: { policy: DiagramNode; type?: NodeType }) {
  const session = useSession();
  const path = targetsPath(session.state.source.value, policy);
  const targets = asList(useSessionState((state) => at(state.source.value, path))).map(String);
  const takes = (type?.appliesTo ?? []).map(shortType);
  const title = policy.group ? words.members : words.targets;
  const fits = (node: DiagramNode) =>
    node.policy ? node.group && !policy.group : !type || session.catalog.applies(policy.type, node.type);
  const others = useSessionState((state) => state.diagram.nodes).filter(
    (node) => fits(node) && !targets.includes(node.name),
  );
  const retarget = (edit: (draft: Draft) => void) => {
    session.perform((change) => {
      edit(change.draft);
      change.linksChanged(policy.id);
    });
    focusField(path);
  };
  return (
    <fieldset className="field" id={fieldId(path)} tabIndex={-1} aria-label={title}>
      <span className="field-label">{title}</span>
      <div className="row chips">
        {[...targets.entries()].map(([index, name]) => (
          <button
            key={index}
            type="button"
            className="call"
            aria-label={say.field.remove(name)}
            onClick={() => retarget((draft) => draft.delete([...path, index]))}
          >
            <span>{name}</span>
            <Icon name="x" />
          </button>
        ))}
      </div>
      {others.length === 0 ? (
        takes.length > 0 && (
          <p className="field-help">{words.noTargets(takes.map((name) => session.catalog.titleOf(name)).join(", "))}</p>
        )
      ) : (
        <select
          className="input small"
          aria-label={words.addTarget}
          value=""
          onChange={({ target }) => retarget((draft) => draft.append(path, target.value))}
        >
          <option value="">{words.addTarget}</option>
          {others.map(({ id, name }) => (
            <option key={id}>{name}</option>
          ))}
        </select>
      )}
    </fieldset>
  );
}
