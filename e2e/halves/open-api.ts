import { apiKinds, apiTypes } from "../../packages/core/src/catalog/api-types.ts";

const SCALARS = {
  text: "string",
  bytes: "string",
  time: "string",
  quantity: "string",
  intOrText: "string",
  flag: "boolean",
  int: "integer",
  long: "integer",
  number: "number",
  object: "object",
};

/** Where Keelson's table of Kubernetes' own kinds differs from an API server's OpenAPI, and how many fields were compared. */
export function tableAgainst({ definitions, paths }) {
  const differences: string[] = [];
  const compared = new Set<string>();

  function compare(type: string, written, place: string) {
    const schema = written.$ref ? definitions[written.$ref.split("/").at(-1)] : written;
    const differ = (what) => void differences.push(`${place}: ${type}, and the server has ${JSON.stringify(what)}`);
    if (type === "any") return schema.type && !place.endsWith(".status") ? differ(schema.type) : undefined;
    const [, keys, item] = /^\[(.*?)\](.+)/.exec(type) ?? [];
    if (item) {
      const theirs = schema["x-kubernetes-list-type"] === "set" ? ["="] : (schema["x-kubernetes-list-map-keys"] ?? []);
      return schema.items && keys === theirs.join() ? compare(item, schema.items, place) : differ(schema);
    }
    if (type.startsWith("{}")) return compare(type.slice(2), schema.additionalProperties ?? {}, place);
    if (type.startsWith("(")) return type === `(${schema.enum?.filter(Boolean).join("|")})` || differ(schema.enum);
    if (type in SCALARS) return SCALARS[type] === schema.type || differ(schema.type);

    const fields = new Map([...apiTypes().get(type)].filter(([, { until }]) => until === undefined));
    for (const key of new Set([...fields.keys(), ...Object.keys(schema.properties ?? {})])) {
      const name = `${written.$ref} ${type}.${key}`;
      if (compared.has(name)) continue;
      compared.add(name);
      if (fields.has(key) && schema.properties?.[key])
        compare(fields.get(key).type, schema.properties[key], `${type}.${key}`);
      else differences.push(`only ${fields.has(key) ? "the table" : "the server"} has ${type}.${key}`);
    }
  }

  for (const [path, { patch }] of Object.entries(paths)) {
    if (!patch || !path.endsWith("{name}")) continue;
    const { group, version, kind } = patch["x-kubernetes-group-version-kind"];
    const { schema } = patch.responses[200];
    if (!schema?.$ref.includes("/io.k8s.")) continue;
    const row = apiKinds().find(
      (each) => each.kind === kind && each.apiVersion === `${group}/${version}`.replace(/^\//, ""),
    );
    if (row) compare(row.type, schema, kind);
    else differences.push(`only the server has ${kind}`);
  }
  return { differences, compared: compared.size };
}
