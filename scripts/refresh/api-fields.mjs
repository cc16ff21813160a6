// Rewrites the fields of Kubernetes objects. Give it a file for every minor that Keelson serves, named PROGRAM-MINOR:
//   kubernetes-1.36.json  the newest: kubectl get --raw /openapi/v2, on an API server with its default APIs
//   kubernetes-1.35.go    each older one: applyconfigurations/internal/internal.go from kubernetes/client-go
//   karpenter-1.14.yaml   the CRDs of NodePool and EC2NodeClass, from pkg/apis/crds in aws/karpenter-provider-aws
//   argocd-3.4.yaml       Argo CD's three CRDs
import { basename } from "node:path";
import { fromClientGo, fromDefinitions, fromOpenApi } from "./api-schemas.mjs";
import { refresh, replaced } from "./table.mjs";

const READERS = { json: fromOpenApi, go: fromClientGo, yaml: fromDefinitions };
const FILE_NAME = /^(kubernetes|karpenter|argocd)-(\d+\.\d+)\.(json|go|yaml)$/;

function releaseOf(path, text) {
  const [, program, version, form] = FILE_NAME.exec(basename(path)) ?? [];
  if (!program) throw new Error(`${path} is not named as PROGRAM-MINOR`);
  return { program, version, ...READERS[form](text) };
}

/** Such as `@1.33..`, for what only some of these releases have. */
function spanOf(releases, has) {
  const [first, last] = [releases.find(has), releases.findLast(has)];
  const since = first === releases[0] ? "" : first.version;
  const until = last === releases.at(-1) ? "" : last.version;
  return since || until ? `@${since}..${until}` : "";
}

/** The newest release's type, with the choices of every release. */
function typeOf(fields) {
  const choicesOf = ({ type }) => /\((.*)\)/.exec(type)?.[1].split("|") ?? [];
  return fields.at(-1).type.replace(/\(.*\)/, `(${[...new Set(fields.flatMap(choicesOf))].join("|")})`);
}

/** The rows of types, each written once however many places have it. */
class TypeRows {
  rows = [];
  #byName = new Map();
  #byFields = new Map();
  #shortNames = new Set();

  #unusedName(name) {
    const word = name.split(".").at(-1);
    const start = word[0].toUpperCase() + word.slice(1);
    let short = start;
    for (let count = 2; this.#shortNames.has(short); count++) short = `${start}${count}`;
    this.#shortNames.add(short);
    return short;
  }

  #cell(releases, name, key) {
    const having = releases.filter(({ types }) => types.has(name));
    const fields = having.flatMap(({ types }) => types.get(name).get(key) ?? []);
    const type = typeOf(fields).replace(/<(.*)>/, (_, inner) => this.add(releases, inner));
    const mark = fields.length === having.length && fields.every(({ isRequired }) => isRequired) ? "!" : "";
    return `${key}${mark}${type === "text" ? "" : `:${type}`}${spanOf(having, ({ types }) => types.get(name).has(key))}`;
  }

  /** Gives the type's name in the table. */
  add(releases, name) {
    if (this.#byName.has(name)) return this.#byName.get(name);
    // A type that holds itself needs its name before its fields.
    const short = this.#unusedName(name);
    this.#byName.set(name, short);
    const keys = new Set(releases.flatMap(({ types }) => [...(types.get(name)?.keys() ?? [])]));
    const cells = [...keys].sort().map((key) => this.#cell(releases, name, key));
    const twin = this.#byFields.get(cells.join(" "));
    if (twin) {
      this.#shortNames.delete(short);
      this.#byName.set(name, twin);
      return twin;
    }
    this.#byFields.set(cells.join(" "), short);
    this.rows.push([short, ...cells].join(" "));
    return short;
  }
}

function kindRows(releases, typeRows) {
  const { program, kinds } = releases.at(-1);
  return [...kinds].map(([kind, name]) => {
    // client-go has no types for these two groups, which are older than any release here.
    const span = /apiextensions|aggregator/.test(name) ? "" : spanOf(releases, ({ types }) => types.has(name));
    return `${kind} ${program} ${typeRows.add(releases, name)}${span}`;
  });
}

refresh("packages/core/src/catalog/api-rows.ts", (text, sources, date, _url, paths) => {
  const all = sources.map((source, index) => releaseOf(paths[index], source));
  all.sort((a, b) => a.version.localeCompare(b.version, "en", { numeric: true }));
  const programs = ["kubernetes", "karpenter", "argocd"].map((name) => all.filter(({ program }) => program === name));
  if (!programs.every((releases) => releases.at(-1)?.kinds.size > 0))
    throw new Error("each of the three programs needs its files, and the newest Kubernetes its OpenAPI");
  const typeRows = new TypeRows();
  const kinds = programs.flatMap((releases) => kindRows(releases, typeRows));
  const newest = programs.map((releases) => `${releases[0].program}: "${releases.at(-1).version}"`);
  const table = [
    `// Read on ${date}.`,
    `export const NEWEST_API = { ${newest.join(", ")} } as const;\n`,
    `export const API_KIND_ROWS: string = \`\n${kinds.sort().join("\n")}\n\`;\n`,
    `export const API_TYPE_ROWS: string = \`\n${typeRows.rows.sort().join("\n")}\n\`;\n`,
  ];
  return replaced(text, /^\/\/ Read on .*/ms, table.join("\n"));
});
