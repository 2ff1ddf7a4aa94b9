// Rewrites a whole text as JSON or as YAML.
import { CST, isCollection, Lexer, visit } from "yaml";
import { renderFlow, renderLines } from "./render";
import { EditError, Source } from "./source";
import { defaultStyle } from "./style";
import { children, dictOf, isDict, isList, Numeral, same, type Value } from "./value";

export interface Losses {
  comments: number;
  anchors: number;
}

/** What a text has that JSON cannot hold. */
export function lossesAsJson(text: string): Losses {
  const losses = { comments: 0, anchors: 0 };
  let inScalar = false;
  for (const token of new Lexer().lex(text)) {
    const type: CST.TokenType | null = inScalar ? null : CST.tokenType(token);
    if (type === "comment") losses.comments++;
    if (type === "anchor") losses.anchors++;
    inScalar = type === "scalar";
  }
  return losses;
}

/** The same number in a spelling that JSON allows. No digit passes through a float. */
function jsonNumber(text: string): string {
  const [sign, digits] = [text.startsWith("-") ? "-" : "", text.replace(/^[-+]/, "")];
  if (/^0[xo]/.test(digits)) return sign + BigInt(digits);
  // The server reads 0755 as octal.
  if (/^0[0-7]+$/.test(digits)) return sign + BigInt(`0o${digits}`);
  const padded = digits.replace(/^0+(?=\d)/, "").replace(/^\./, "0.");
  return sign + padded.replace(/\.(?!\d)/, ".0");
}

function forJson(value: Value): Value {
  if (isList(value)) return value.map(forJson);
  if (isDict(value)) return dictOf(children(value).map(([key, item]) => [String(key), forJson(item)]));
  if (!(value instanceof Numeral)) return value;
  const text = jsonNumber(value.text);
  return String(Number(text)) === text ? Number(text) : new Numeral(text);
}

/** The text in the other format. It is read back, and an EditError is thrown if it means something else. */
export function converted(source: Source): string {
  const toYaml = source.style.json;
  // Standard TOSCA lets a function be a key, which JSON does not.
  visit(toYaml ? null : source.root, {
    Pair(_, { key }) {
      if (isCollection(key)) throw new EditError("unsupported");
    },
  });
  const value = toYaml ? source.value : forJson(source.value);
  const written = toYaml ? renderLines(value).join("\n") : renderFlow(value, { ...defaultStyle, json: true }, "");
  const text = `${source.text.startsWith("\ufeff") ? "\ufeff" : ""}${written}\n`;
  if (!same(Source.tryParse(text)?.value, value)) throw new EditError("unsupported");
  return text;
}
