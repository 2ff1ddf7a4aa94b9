// Fields over the parts of a Kubernetes workload's manifest that are changed most.
import { callOf } from "../blueprint/syntax";
import { useSession } from "../context";
import { at, isDict, type Path, type Value } from "../text/value";
import { Field } from "./Field";
import type { FieldType } from "./fieldType";
import { words } from "./messages";

const labels = words.workload;
const template = ["spec", "template", "spec"];
const podPaths = new Map<Value | undefined, Path>([
  ["Pod", ["spec"]],
  ["CronJob", ["spec", "jobTemplate", ...template]],
  ...["Deployment", "StatefulSet", "ReplicaSet", "DaemonSet", "Job"].map((kind) => [kind, template] as const),
]);
const replicated = new Set<Value | undefined>(["Deployment", "StatefulSet", "ReplicaSet"]);

const shown = (name: string, label: string, type: FieldType["type"], more?: Partial<FieldType>): FieldType => ({
  name,
  label,
  type,
  expected: true,
  ...more,
});
const rows = (label: string, blank: Value, properties: FieldType[]): Partial<FieldType> => ({
  item: { type: "object", label, blank, properties, compact: true, literal: true },
});

const containers: FieldType = {
  type: "list",
  label: labels.containers,
  literal: true,
  expected: true,
  item: {
    type: "object",
    label: labels.container,
    partial: true,
    literal: true,
    blank: { name: "", image: "" },
    properties: [
      shown("image", labels.image, "string"),
      shown("name", labels.name, "string"),
      shown(
        "ports",
        labels.ports,
        "list",
        rows(labels.port, { containerPort: 8080 }, [
          shown("containerPort", labels.port, "integer"),
          shown("protocol", labels.protocol, "string", { choices: ["TCP", "UDP", "SCTP"], default: "TCP" }),
        ]),
      ),
      shown(
        "env",
        labels.env,
        "list",
        rows(labels.variable, { name: "" }, [
          shown("name", labels.name, "string"),
          shown("value", labels.value, "string"),
        ]),
      ),
    ],
  },
};

export function Workload({ properties }: { properties: Value | undefined }) {
  const root = useSession().state.source.value;
  const kind = at(properties, ["k8sManifest", "kind"]);
  const pod = ["k8sManifest", ...(podPaths.get(kind) ?? [])];
  const spec = at(properties, pod);
  if (!podPaths.has(kind) || !isDict(spec) || callOf(root, spec)) return null;
  const field = (property: FieldType, path: Path, as?: "operand") => (
    <Field property={property} path={path} value={at(properties, path)} as={as} />
  );
  return (
    <div className="workload">
      {replicated.has(kind) &&
        field({ type: "integer", label: labels.replicas, default: 1 }, ["k8sManifest", "spec", "replicas"])}
      {field(containers, [...pod, "containers"], "operand")}
    </div>
  );
}
