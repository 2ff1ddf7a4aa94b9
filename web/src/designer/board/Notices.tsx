// What is said on top of the canvas.

import { Icon, Tile } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import { starts, syntaxOf } from "../blueprint/syntax";
import { pick } from "../catalog";
import { useSession, useSessionState } from "../context";
import { say } from "../messages";
import { NoticeToast } from "../panels/NoticeToast";
import { goToProblem } from "../panels/Problems";
import { useAdding } from "./useAdding";

/** A design that has not been touched can start afresh in another dialect. */
function DialectChoice() {
  const session = useSession();
  const { family } = syntaxOf(useSessionState((state) => state.source.value));
  const touched = useSessionState((state) => state.canUndo);
  if (touched || session.base().id) return null;
  return (
    <nav className="segmented dialects" aria-label={say.empty.dialect}>
      {starts.map((start) => (
        <a key={start.family} href={`/designer${start.query}`} aria-current={start.family === family || undefined}>
          {start.title}
        </a>
      ))}
    </nav>
  );
}

export function EmptyCanvas() {
  const { catalog } = useSession();
  useSlice(catalog.added, (state) => state.count);
  const { add } = useAdding();
  const frames = catalog.types.filter((type) => type.container);
  const first = frames.find(({ links }) => !links.some((link) => link.contained)) ?? frames[0];
  const inner = catalog.types.find((type) => first && type.container && catalog.fitsIn(type.name, first.name));
  const leaf = catalog.types.find((type) => inner && !type.container && catalog.fitsIn(type.name, inner.name));
  return (
    <div className="empty empty-canvas">
      {first && inner && leaf && (
        <div className="sketch" data-category={first.category} aria-hidden="true">
          <Icon name={first.icon} />
          {pick(first.title)}
          <div className="sketch">
            <Icon name={inner.icon} />
            {pick(inner.title)}
            <div className="carried-card">
              <Tile icon={leaf.icon} category={leaf.category} />
              <strong>{pick(leaf.title)}</strong>
            </div>
          </div>
        </div>
      )}
      <h2>{say.empty.title}</h2>
      <p>{catalog.palette ? say.empty.standardBody : say.empty.body}</p>
      <div className="row">
        {first && (
          <button type="button" className="button" onClick={() => add(first)}>
            <Icon name="plus" />
            {say.empty.start(first.source ? pick(first.title) : (first.name.split(".").at(-1) ?? ""))}
          </button>
        )}
        <a className="button ghost" href="/templates">
          {say.empty.browse}
        </a>
      </div>
      <DialectChoice />
    </div>
  );
}

/** Says why the picture is behind the text, for as long as it is. */
export function Banner() {
  const session = useSession();
  const failure = useSessionState((state) => state.failure);
  const broken = useSessionState((state) => state.broken);
  const act = () => {
    const [first] = session.state.problems;
    if (failure) void session.check();
    else if (first) goToProblem(session, first);
  };
  return (
    <div className="board-top" role="status">
      {(failure || broken) && (
        <div className="notice" data-tone="warning">
          <Icon name={failure ? "wifi-off" : "triangle-alert"} />
          <span>{failure ?? say.broken}</span>
          <button type="button" className="button small" onClick={act}>
            {failure ? say.retry : say.showError}
          </button>
        </div>
      )}
    </div>
  );
}

export function Toast() {
  const session = useSession();
  const notice = useSessionState((state) => state.notice);
  return <NoticeToast work={session} notice={notice} onUndo={() => session.undo()} />;
}
