import { pathsOf, writtenAs } from "../files/paths";
import { known, learnDefinitions } from "../form/standard/definitions";
import type { Session } from "../session";
import { at } from "../text/value";
import type { Reading } from "./describe";

/** All that help and completion go by, as of the last text that could be read. */
export function readingOf(session: Session): Reading {
  const [root, { entries }] = [session.state.source.value, session.files];
  void learnDefinitions(session);
  return {
    root,
    catalog: session.catalog,
    valueAt: (path) => at(root, path),
    files: pathsOf(entries).map((path) => writtenAs(entries, path)),
    definitions: known.state.definitions,
  };
}
