// Reads three ways of describing Kubernetes objects into one: `{ kinds, types }`. `kinds` gives the type of each
// "apiVersion Kind", and `types` the fields of each type, in the notation of catalog/api-rows.ts. `<name>` refers to a type.
import { load, loadAll } from "js-yaml";

const META = "io.k8s.apimachinery.pkg.apis.meta.v1";
const OBJECT_META = { type: `<${META}.ObjectMeta>` };

const NAMED_SCALARS = {
  "io.k8s.apimachinery.pkg.api.resource.Quantity": "quantity",
  "io.k8s.apimachinery.pkg.util.intstr.IntOrString": "intOrText",
  [`${META}.Time`]: "time",
  [`${META}.MicroTime`]: "time",
};

function listKeys(schema) {
  if (schema["x-kubernetes-list-type"] === "set") return "=";
  return schema["x-kubernetes-list-map-keys"]?.join() ?? "";
}

/** @param nested gives the type of a reference, or of an object with fields of its own */
function typeOf(schema, path, nested) {
  const { type, format, items, properties, additionalProperties, $ref } = schema;
  if (schema["x-kubernetes-preserve-unknown-fields"]) return type === "object" ? "object" : "any";
  if (schema["x-kubernetes-int-or-string"]) return "longOrText";
  if ($ref || properties) return nested(schema, path);
  if (type === "array") return `[${listKeys(schema)}]${typeOf(items, path, nested)}`;
  if (typeof additionalProperties === "object") return `{}${typeOf(additionalProperties, path, nested)}`;
  if (type === "integer") return format === "int32" ? "int" : "long";
  if (type !== "string") return { boolean: "flag", number: "number", object: "object" }[type] ?? "any";
  const choices = schema.enum?.filter(Boolean);
  if (choices?.every((choice) => /^[\w*-]+$/.test(choice))) return `(${choices.join("|")})`;
  return format === "byte" ? "bytes" : "text";
}

/** What `kubectl get --raw /openapi/v2` prints. Its `required` is left out, as the server fills in some of those. */
export function fromOpenApi(text) {
  const { definitions, paths } = JSON.parse(text);
  const kindOf = ({ group, version, kind }) => `${group && `${group}/`}${version} ${kind}`;
  const stored = Object.entries(paths).filter(([path, { patch }]) => patch && path.endsWith("{name}"));
  const served = new Set(stored.map(([, { patch }]) => kindOf(patch["x-kubernetes-group-version-kind"])));
  const nested = ({ $ref }) => {
    const name = $ref.split("/").at(-1);
    return NAMED_SCALARS[name] ?? (definitions[name].properties ? `<${name}>` : typeOf(definitions[name]));
  };
  const [kinds, types] = [new Map(), new Map()];
  for (const [name, definition] of Object.entries(definitions)) {
    if (!name.startsWith("io.k8s.")) continue;
    const own = (definition["x-kubernetes-group-version-kind"] ?? []).map(kindOf).filter((kind) => served.has(kind));
    for (const kind of own) kinds.set(kind, name);
    const field = (key, schema) => ({ type: own.length > 0 && key === "status" ? "any" : typeOf(schema, "", nested) });
    const fields = Object.entries(definition.properties ?? {});
    types.set(name, new Map(fields.map(([key, schema]) => [key, field(key, schema)])));
  }
  return { kinds, types };
}

/** client-go's applyconfigurations/internal/internal.go, for the names of an older version's fields. */
export function fromClientGo(text) {
  const { types } = load(text.split("`")[1]);
  const fieldsOf = ({ map }) => new Map(map?.fields?.map(({ name }) => [name, { type: "any" }]));
  return { kinds: new Map(), types: new Map(types.map((type) => [type.name, fieldsOf(type)])) };
}

/** CustomResourceDefinitions. A type is named by its path, which is the same in each release. */
export function fromDefinitions(text) {
  const [kinds, types] = [new Map(), new Map()];
  const nested = ({ properties, required = [] }, path) => {
    const field = (key, schema) => ({
      type: typeOf(schema, `${path}.${key}`, nested),
      isRequired: required.includes(key) && schema.default === undefined,
    });
    types.set(path, new Map(Object.entries(properties).map(([key, schema]) => [key, field(key, schema)])));
    return `<${path}>`;
  };
  for (const { spec } of loadAll(text).filter(Boolean)) {
    const { name, schema } = spec.versions.find(({ storage }) => storage);
    const { kind } = spec.names;
    nested(schema.openAPIV3Schema, kind);
    types.get(kind).set("metadata", OBJECT_META);
    if (types.get(kind).has("status")) types.get(kind).set("status", { type: "any" });
    kinds.set(`${spec.group}/${name} ${kind}`, kind);
  }
  return { kinds, types };
}
