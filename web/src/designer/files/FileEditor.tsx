import { yaml } from "@codemirror/lang-yaml";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useRef, useState } from "react";
import { Icon } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import type { Position } from "../api";
import { useSession, useSessionState } from "../context";
import { fileText } from "../editor/lineEnds";
import { markProblems, offsetOf } from "../editor/positions";
import { editorSetup } from "../editor/setup";
import type { Session } from "../session";
import { words } from "./messages";
import { textOf } from "./reading";
import { script } from "./script";

/** Each file keeps its cursor and its undo history for as long as nothing else changes it. */
const states = new Map<string, EditorState>();

function stateOf({ files }: Session, path: string, text: string): EditorState {
  const kept = states.get(path);
  if (kept && fileText(kept) === text) return kept;
  const extensions = [
    editorSetup(text, /^[ \t]+(?=[^\s#])/m.exec(text)?.[0] ?? "", words.textOf(path)),
    /\.(ya?ml|json|meta)$/i.test(path) ? yaml() : /\.(sh|bash|py)$/i.test(path) || text.startsWith("#!") ? script : [],
    EditorView.updateListener.of(({ state, docChanged }) => {
      states.set(path, state);
      if (docChanged) files.write(path, fileText(state));
    }),
  ];
  return EditorState.create({ doc: text, extensions });
}

/** One file's text. Given a position, the cursor goes there. */
export function FileEditor({ path, at }: { path: string; at?: Position }) {
  const session = useSession();
  const entry = useSlice(session.files.store, (state) => state.entries[path] ?? "");
  const problems = useSessionState((state) => state.problems);
  const [editor] = useState(() => new EditorView());
  const shown = useRef(false);
  const [opened, setOpened] = useState<{ why?: string }>();

  useEffect(() => () => editor.destroy(), [editor]);
  useEffect(() => {
    if (shown.current && fileText(editor.state) === entry) return;
    let wanted = true;
    textOf(session.base(), entry).then(
      (text) => {
        if (!wanted) return;
        shown.current = text !== undefined;
        if (text === undefined) return setOpened({ why: words.notText });
        session.files.learn({ [path]: text }, { [path]: entry });
        editor.setState(stateOf(session, path, text));
        setOpened({});
      },
      (error: Error) => wanted && setOpened({ why: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [session, editor, path, entry]);
  useEffect(() => {
    const here = problems.filter(({ file }) => file === path).map((problem) => ({ ...problem, foreign: false }));
    if (opened && !opened.why) markProblems(editor, here);
  }, [editor, opened, problems, path]);
  useEffect(() => {
    if (!at || !opened || opened.why) return;
    const anchor = offsetOf(editor.state.doc, at);
    editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    editor.focus();
  }, [editor, opened, at]);

  if (!opened || opened.why) {
    return <p className="files-note">{opened ? opened.why : <Icon name="loader-circle" spin />}</p>;
  }
  return (
    <div
      className="text-pane"
      ref={(pane) => {
        if (pane && editor.dom.parentNode !== pane) pane.append(editor.dom);
      }}
    />
  );
}
