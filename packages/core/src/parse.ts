import { compareText } from "./data/order.ts";
import { type Finding, hasErrors, type UntracedFinding } from "./findings.ts";
import type { Cluster } from "./model/cluster.ts";
import { resolveCluster } from "./model/resolve.ts";
import { planKinds } from "./plan/kinds.ts";
import { checkCluster, rules } from "./rules/index.ts";
import type { Rule } from "./rules/rule.ts";
import { withoutEchoes } from "./spec/echoes.ts";
import { objectToText } from "./spec/from-object.ts";
import { readSpec } from "./spec/read-spec.ts";
import { readingFinding, readingKinds } from "./spec/reading-kinds.ts";
import { checkSilence, isHeard, silencesOf } from "./spec/silence.ts";
import { Source } from "./spec/source.ts";
import type { ReadFile } from "./spec/spec-files.ts";
import { workloadKinds } from "./workloads/kinds.ts";

export interface ParseOptions {
  /** The spec's path, for findings and to find the files that it names. Default: keelson.yaml. */
  readonly file?: string;
  /** Needed for `extends` and teams' files. It gets each one's path joined to `file`'s folder. */
  readonly readFile?: ReadFile;
}

export interface ParseResult {
  /** Absent if any finding is an error. */
  readonly cluster?: Cluster;
  /** By file, line and column. */
  readonly findings: readonly Finding[];
}

/** Reads and checks a spec: YAML or JSON, as text or bytes, or a plain object. Bad input gives findings, never an exception. */
export function parseCluster(input: string | Uint8Array | object, options: ParseOptions = {}): ParseResult {
  const { file = "keelson.yaml", readFile } = options;
  if (typeof input === "string" || input instanceof Uint8Array) return checkRead(readSpec(input, file, readFile), file);
  let text: string;
  try {
    text = objectToText(input);
  } catch {
    const endless = readingFinding(
      "limit-exceeded",
      "the object holds itself, or is too deep or large",
      "Pass plain data.",
    );
    return { findings: [new Source(file, "").finding(0, endless)] };
  }
  // An object has no lines, so only `path` tells where a finding is.
  return checkRead(readSpec(text, file, readFile), file, ({ excerpt, ...finding }) =>
    finding.file === file ? { ...finding, line: 1, column: 1 } : { ...finding, excerpt },
  );
}

/** As `parseCluster`, for an old spec whose warnings nobody reads. The rules that only warn are not run. */
export function parseForErrors(content: string | Uint8Array, file: string, readFile: ReadFile): ParseResult {
  const isError = ({ severity }: Pick<Finding, "severity">) => severity === "error";
  const result = checkRead(readSpec(content, file, readFile), file, undefined, isError);
  return { ...result, findings: result.findings.filter(isError) };
}

/** The second half of `parseCluster`, for a caller that also needs what was read. */
export function checkRead(
  { read, findings: first }: ReturnType<typeof readSpec>,
  file: string,
  adjust = (finding: Finding) => finding,
  wanted?: (rule: Rule) => boolean,
): ParseResult {
  if (!read) return { findings: inOrder(withoutEchoes(first), file).map(adjust) };

  const { spec, teams, isSound, locate } = read;
  const silences = silencesOf(spec, teams);
  const heard = isHeard(silences);
  const report = (untraced: readonly UntracedFinding[]) => untraced.filter(heard).map(locate).map(adjust);
  const cluster = { ...resolveCluster(spec, teams), report };
  const untraced = [
    ...checkSilence(silences, [...readingKinds, ...rules, ...planKinds, ...workloadKinds]),
    ...checkCluster(cluster, wanted).filter(isSound),
  ];
  const ofReading = first.filter((finding) => heard({ ...finding, at: { path: finding.path.split(".") } }));
  const traced = withoutEchoes([...ofReading, ...untraced.filter(heard).map(locate)]);
  const findings = inOrder(traced.map(adjust), file);
  return hasErrors(findings) ? { findings } : { cluster, findings };
}

/** The spec's own file comes first. */
function inOrder(findings: readonly Finding[], top: string): Finding[] {
  const name = ({ file }: Finding) => (file === top ? "" : file);
  return findings.toSorted((a, b) => compareText(name(a), name(b)) || a.line - b.line || a.column - b.column);
}
