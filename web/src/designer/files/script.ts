import { StreamLanguage } from "@codemirror/language";

const keywords =
  /^(if|then|elif|else|fi|for|while|until|do|done|case|esac|in|function|return|exit|export|set|def|class|import|from|with|try|except)$/;

/** Enough colour to read a shell or Python script by: comments, strings, variables and keywords. */
export const script = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    if (stream.eatSpace()) return null;
    if (!/\S/.test(stream.string.charAt(stream.pos - 1)) && stream.match(/^#.*/)) return "comment";
    if (stream.match(/^("([^"\\]|\\.)*"|'[^']*')/)) return "string";
    if (stream.match(/^\$(\w+|\{[^}]*\})/)) return "atom";
    if (stream.match(/^[\w./-]+/)) return keywords.test(stream.current()) ? "keyword" : null;
    stream.next();
    return null;
  },
});
