import { type DragEvent, type KeyboardEvent, useRef, useState } from "react";
import { Icon, IconButton } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import { useSession, useSessionState } from "../context";
import { TextBox } from "../form/TextBox";
import { say } from "../messages";
import { modal } from "../panels/modal";
import { Severity } from "../panels/ProblemPanel";
import type { Saving } from "../saving";
import type { Session } from "../session";
import { createFile, removeFile, renameFile, uploadFiles } from "./actions";
import { FileEditor } from "./FileEditor";
import { words } from "./messages";
import { mainOf, pathsOf } from "./paths";
import { bytesOf } from "./reading";
import "./files.css";

const show = modal('.files-list [aria-current="true"], #new-file');
const takeFocus = (box: HTMLInputElement | null) => box?.focus();

async function download(session: Session, path: string): Promise<void> {
  try {
    const href = URL.createObjectURL(new Blob([await bytesOf(session.base(), session.files.brief()[path] ?? "")]));
    Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    session.tell({ tone: "danger", text: (error as Error).message });
  }
}

function NewFile({ onDone }: { onDone(): void }) {
  const session = useSession();
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape" || createFile(session, event.currentTarget.value.trim())) onDone();
  };
  return (
    <input
      ref={takeFocus}
      className="input small mono"
      aria-label={words.newPath}
      placeholder="scripts/install.sh ↵"
      spellCheck={false}
      onKeyDown={onKeyDown}
    />
  );
}

function FileList({ paths, current }: { paths: readonly string[]; current?: string }) {
  const { files } = useSession();
  const problems = useSessionState((state) => state.problems);
  return (
    <ul>
      <li className="menu-item muted" title={words.blueprint}>
        <Icon name="layout-template" />
        <span>{mainOf(files.entries)}</span>
      </li>
      {paths.map((path) => {
        const own = problems.filter(({ file }) => file === path);
        const worst = own.find(({ severity }) => severity === "error") ?? own[0];
        return (
          <li key={path}>
            <button
              type="button"
              className="menu-item"
              aria-current={path === current}
              onClick={() => files.show(path, worst?.range?.start)}
            >
              <Icon name="file-code" />
              <span>{path}</span>
              {worst && <Severity of={worst.severity}>{String(own.length)}</Severity>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

export function FilesDialog({ title, saving }: { title: string; saving: Saving }) {
  const session = useSession();
  const { files } = session;
  const { entries, shown } = useSlice(files.store, (state) => state);
  const notice = useSessionState((state) => state.notice);
  const problems = useSessionState((state) => state.problems);
  const [naming, setNaming] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const paths = pathsOf(entries);
  const path = files.has(shown?.path) ? shown?.path : paths[0];
  const upload = (chosen: FileList | null) => void uploadFiles(session, "", [...(chosen ?? [])]);
  // CodeMirror would put a dropped file's text into the open one.
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") upload(event.dataTransfer.files);
  };
  const saveKey = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    void saving.save();
  };
  const close = () => {
    session.flush();
    files.store.set({ shown: undefined });
  };
  return (
    <dialog
      className="dialog files"
      ref={show}
      aria-label={title}
      onClose={close}
      onKeyDown={saveKey}
      onDragOverCapture={drop}
      onDropCapture={drop}
    >
      <div className="files-body">
        <nav className="files-list" aria-label={title}>
          <h2>{title}</h2>
          <div className="row">
            <button type="button" id="new-file" className="button small" onClick={() => setNaming(!naming)}>
              <Icon name="plus" />
              {words.create}
            </button>
            <button type="button" className="button small" onClick={() => chooser.current?.click()}>
              <Icon name="upload" />
              {words.upload}
            </button>
            <input
              ref={chooser}
              type="file"
              multiple
              hidden
              onChange={({ target }) => {
                upload(target.files);
                target.value = "";
              }}
            />
          </div>
          {naming && <NewFile onDone={() => setNaming(false)} />}
          <FileList paths={paths} current={path} />
        </nav>
        {path === undefined ? (
          <div className="files-note">
            <Icon name="file-code" />
            <h3>{words.empty}</h3>
            <p>{words.emptyHelp}</p>
          </div>
        ) : (
          <div className="files-file">
            <div className="field-row">
              <TextBox
                className="input small mono"
                aria-label={words.path}
                value={path}
                onCommit={(to) => renameFile(session, path, to.trim())}
              />
              <IconButton icon="download" label={words.download} onClick={() => download(session, path)} />
              <IconButton icon="trash-2" label={words.remove(path)} onClick={() => removeFile(session, path)} />
            </div>
            <FileEditor key={path} path={path} at={path === shown?.path ? shown.at : undefined} />
            <ul className="files-problems">
              {problems
                .filter(({ file }) => file === path)
                .map((problem) => (
                  <li key={JSON.stringify(problem)}>
                    <button
                      type="button"
                      className="menu-item"
                      onClick={() => files.show(path, problem.range && { ...problem.range.start })}
                    >
                      <Severity of={problem.severity} />
                      <span>{problem.message}</span>
                      <span className="muted nowrap push">
                        {problem.range && say.problems.line(problem.range.start.line)}
                      </span>
                    </button>
                  </li>
                ))}
            </ul>
          </div>
        )}
      </div>
      <div className="dialog-footer">
        <p role="status" data-tone={notice?.tone}>
          {notice?.text}
        </p>
        {notice?.undoable && (
          <button type="button" className="button" onClick={() => session.undo()}>
            {words.undo}
          </button>
        )}
        <button
          type="button"
          className="button primary"
          onClick={(event) => event.currentTarget.closest("dialog")?.close()}
        >
          {words.done}
        </button>
      </div>
    </dialog>
  );
}
