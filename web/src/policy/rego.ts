// Colours for Rego. It is only a reading aid: the server judges the text.
import { StreamLanguage } from "@codemirror/language";

const keywords = /^(?:as|contains|default|else|every|if|import|in|not|package|some|with)$/;
const atoms = /^(?:true|false|null|input|data)$/;

export const rego = StreamLanguage.define({
  name: "rego",
  startState: () => ({ inRawString: false }),
  token(stream, state) {
    if (state.inRawString || stream.eat("`")) {
      stream.eatWhile(/[^`]/);
      state.inRawString = !stream.eat("`");
      return "string";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
    if (stream.match(/^\d+(?:\.\d+)?/)) return "number";
    const first = stream.sol();
    if (!stream.match(/^\w+/)) {
      stream.next();
      return "punctuation";
    }
    if (keywords.test(stream.current())) return "keyword";
    if (atoms.test(stream.current())) return "atom";
    return first ? "propertyName.definition" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});
