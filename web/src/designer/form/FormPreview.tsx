import { useEffect, useState } from "react";
import { Icon } from "../../canvas/Icon";
import { post } from "../api";
import { useSession, useSessionState } from "../context";
import { words } from "./messages";

/** The inputs as the deploy form will ask for them, rendered by the code that renders that form. */
export function FormPreview() {
  const session = useSession();
  const source = useSessionState((state) => state.source);
  const [shown, setShown] = useState<{ html?: string; failure?: string }>({});
  useEffect(() => {
    const asking = new AbortController();
    post<{ html: string }>("/designer/api/form", { text: source.text, ...session.origin() }, asking.signal).then(
      setShown,
      (error: Error) => asking.signal.aborted || setShown({ failure: error.message }),
    );
    return () => asking.abort();
  }, [session, source]);
  return (
    <section className="form-preview" aria-label={words.preview}>
      <h3>
        <Icon name="eye" />
        {words.preview}
      </h3>
      {shown.failure && <p className="field-error">{shown.failure}</p>}
      {shown.html === "" && <p className="field-help">{words.previewEmpty}</p>}
      <div className="column" dangerouslySetInnerHTML={{ __html: shown.html ?? "" }} />
    </section>
  );
}
