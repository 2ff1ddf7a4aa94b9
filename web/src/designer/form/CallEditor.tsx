import { Icon } from "../../canvas/Icon";
import type { Call } from "../blueprint/syntax";
import { accepts, dotted, pick } from "../catalog";
import { useSession, useSessionState } from "../context";
import { isList, isScalar, type Path } from "../text/value";
import { controlAttributes, YamlControl } from "./controls";
import { Field } from "./Field";
import type { FieldType } from "./fieldType";
import { operandType, signatureOf } from "./functions";
import { AddItem, Movers } from "./groups";
import { words } from "./messages";
import type { Signature } from "./signature";
import { fieldId, useSubject } from "./subject";

interface Props {
  property: FieldType;
  path: Path;
  invalid: boolean;
  call: Call;
}

/** A call that only names an input or an element, on one line. */
function NamingCall(props: Props & { signature: Signature }) {
  const { property, path, signature } = props;
  const { name, key, argument } = props.call;
  const { catalog } = useSession();
  const { node, type, write } = useSubject();
  const root = useSessionState((state) => state.source.value);
  const nodes = useSessionState((state) => state.diagram.nodes);
  const links = (name === "get_reference" && type?.links.filter((link) => link.property === dotted(path))) || [];
  const names =
    links.length > 0
      ? nodes.filter((other) => other !== node && links.some((link) => accepts(link, other.type))).map((n) => n.name)
      : (operandType({ root, catalog }, signature, [], property).choices ?? []);
  const chosen = String(argument ?? "");
  return (
    <div className="call" title={pick(signature.help)}>
      <Icon name={name === "get_input" ? "text-cursor-input" : "link"} />
      <select
        {...controlAttributes(props)}
        value={chosen}
        onChange={({ target }) => write([...path, key], target.value)}
      >
        {[...new Set([...names, chosen])].map((choice) => (
          <option key={choice} value={choice}>
            {choice || words.choose}
          </option>
        ))}
      </select>
      <small>{key}</small>
    </div>
  );
}

/** A function with a field for each operand, any of which may be a function in turn. */
export function CallEditor(props: Props) {
  const { property, path } = props;
  const { name, key, argument } = props.call;
  const { keywords } = useSubject();
  const { catalog } = useSession();
  const root = useSessionState((state) => state.source.value);
  const signature = signatureOf(root, key);
  const naming = name === "get_input" || name === "get_reference";
  if (signature && naming && isScalar(argument)) return <NamingCall {...props} signature={signature} />;
  const listed = isList(argument) && name !== "get_list_length";
  if (!signature || (!listed && !signature.bare)) return <YamlControl {...props} />;

  const { operands, rest } = signature;
  const values = listed ? argument : [argument];
  const typeAt = (index: number) =>
    operandType({ root, catalog, keywords }, signature, values.slice(0, index), property);
  const listPath = [...path, key];
  const alike = rest !== undefined && rest === operands[0];
  // Operands that are missing are offered one at a time, as a list cannot have gaps.
  const count = values.length + Number(values.length < operands.length);
  return (
    <fieldset className="call-editor" id={fieldId(path)} tabIndex={-1} aria-label={`${path.join(".")}: ${name}`}>
      <p className="call-head">
        <Icon name="square-function" />
        <code>{key}</code>
        <span>{pick(signature.help)}</span>
      </p>
      {[...Array(count).keys()].map((index) => (
        <Field
          key={index}
          as={(alike ? values.length > operands.length : index >= operands.length) ? "item" : "operand"}
          property={typeAt(index)}
          path={listed ? [...listPath, index] : listPath}
          value={values[index]}
          actions={alike && <Movers path={listPath} index={index} length={values.length} />}
        />
      ))}
      {rest && listed && count === values.length && <AddItem property={typeAt(count)} path={listPath} length={count} />}
    </fieldset>
  );
}
