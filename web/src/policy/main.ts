// Puts a code editor in place of the policy's textarea, which stays in the form and is what gets sent.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { editorSetup } from "../designer/editor/setup";
import { rego } from "./rego";

const LINE_LINK = "#line-";

function mount(field: HTMLTextAreaElement): EditorView {
  const view = new EditorView({
    doc: field.value,
    extensions: [
      editorSetup(field.value, "\t", field.labels[0]?.textContent ?? ""),
      rego,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) field.value = state.doc.toString();
      }),
    ],
  });
  field.labels[0]?.addEventListener("click", () => view.focus());
  field.hidden = true;
  field.removeAttribute("id");
  field.after(view.dom);
  return view;
}

/** An example replaces the text in one step, which can be undone. */
function offerExamples(view: EditorView): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-example]")) {
    button.addEventListener("click", () => {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: button.dataset.example ?? "" } });
      view.focus();
    });
  }
}

/** Marks the lines that the server found fault with, and leads there from its list. */
function showProblems(view: EditorView): void {
  const links = document.querySelectorAll<HTMLAnchorElement>(`.problems a[href^="${LINE_LINK}"]`);
  const diagnostics = [...links].map((link): Diagnostic => {
    const line = () => view.state.doc.line(Math.min(Number(link.hash.slice(LINE_LINK.length)), view.state.doc.lines));
    link.addEventListener("click", (event) => {
      event.preventDefault();
      view.dispatch({ selection: { anchor: line().from }, scrollIntoView: true });
      view.focus();
    });
    return { from: line().from, to: line().to, severity: "error", message: link.nextElementSibling?.textContent ?? "" };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

const field = document.querySelector<HTMLTextAreaElement>("textarea#policy");
if (field) {
  const view = mount(field);
  offerExamples(view);
  showProblems(view);
}
