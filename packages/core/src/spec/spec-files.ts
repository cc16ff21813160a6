import { quote } from "../data/suggest.ts";
import type { BareFinding, Finding } from "../findings.ts";
import { addFindings } from "./add-findings.ts";
import { countValues } from "./count-values.ts";
import { formatLimit, LIMITS } from "./limits.ts";
import { readDocuments, type SourceDocument } from "./read-documents.ts";
import { readNamed } from "./read-named.ts";
import { readingFinding } from "./reading-kinds.ts";
import { Source } from "./source.ts";
import { childOf, isFields, scalarText } from "./tree.ts";

const API_VERSION = "keelson.dev/v1alpha1";

export type FileKind = "Cluster" | "TenantPools";

/** Gives the content of a file that a spec names. To refuse, it throws an error whose message says why. */
export type ReadFile = (path: string) => string | Uint8Array;

/** Reads the files of one spec, within limits that they share, and collects the findings. */
export class SpecFiles {
  readonly findings: Finding[] = [];
  /** The warning that the files are past what 512 MB is promised for. */
  excess: Finding | undefined;
  private aliasBytes: number = LIMITS.aliasBytes;
  private bytes = 0;
  private values = 0;

  constructor(private readonly readFile: ReadFile | undefined) {}

  /** The one document of a file, if it is of the right kind. */
  parse(
    content: string | Uint8Array,
    file: string,
    kind: FileKind,
    read: typeof readNamed = readDocuments,
  ): SourceDocument | undefined {
    this.bytes += content.length;
    const aliasBudget = { bytes: this.aliasBytes };
    const mostMarks = kind === "TenantPools" ? LIMITS.teamMarks : LIMITS.marks;
    const { documents, findings, marks } = read(content, file, aliasBudget, mostMarks);
    addFindings(this.findings, findings);
    const [document, second] = documents;
    if (!document) {
      const empty = readingFinding(
        "wrong-kind",
        "the file is empty",
        `Start it with apiVersion: ${API_VERSION} and kind: ${kind}.`,
      );
      if (findings.length === 0) this.findings.push(new Source(file, "").finding(0, empty));
      return undefined;
    }
    const several = readingFinding(
      "wrong-kind",
      "the file holds more than one document",
      "Give each a file of its own.",
    );
    const wrong = checkKind(document, kind) ?? second?.finding([], several) ?? this.charge(document, kind);
    if (wrong) this.findings.push(wrong);
    // A file that is refused uses up nothing, so that one team's cannot fail another's.
    else this.aliasBytes = aliasBudget.bytes;
    if (wrong) return undefined;
    this.excess ??= this.excessOf(document, marks);
    return document;
  }

  private excessOf(document: SourceDocument, marks: number): Finding | undefined {
    const excess =
      (this.values > LIMITS.ampleValues && `the spec's files hold more than ${LIMITS.ampleValues} values`) ||
      (marks > LIMITS.ampleMarks && `the file has more than ${LIMITS.ampleMarks} of the marks that start a value`);
    if (!excess) return undefined;
    const fix = "Write fewer. If commands have the memory, silence this.";
    return document.finding(
      [],
      readingFinding("many-entries", `${excess}, so a command may take more than 512 MB`, fix),
    );
  }

  /** Counts the document's values against the limits, or gives the finding that refuses it. */
  private charge(document: SourceDocument, kind: FileKind): Finding | undefined {
    const count = countValues(document.value, LIMITS.values);
    const refusal = (message: string) =>
      document.finding(
        [],
        readingFinding("limit-exceeded", message, "Write fewer. An alias counts as all that it stands for."),
      );
    if (kind === "TenantPools" && count > LIMITS.teamValues) {
      return refusal(`a team's file may hold at most ${LIMITS.teamValues} values`);
    }
    if (this.values + count > LIMITS.values) return refusal(`the spec's files hold more than ${LIMITS.values} values`);
    this.values += count;
    return undefined;
  }

  /** Reads a file that another names. `report` points at that name. */
  open(file: string, kind: FileKind, report: (cause: BareFinding) => Finding): SourceDocument | undefined {
    let content: string | Uint8Array;
    try {
      if (!this.readFile) throw new Error("parseCluster was given no readFile");
      content = this.readFile(file);
    } catch (error) {
      const message = `cannot read ${file}: ${error instanceof Error ? error.message : String(error)}`;
      const fix = "Name a file in the repository, by its path from the file that names it.";
      this.findings.push(report(readingFinding("unreadable-file", message, fix)));
      return undefined;
    }
    if (this.bytes + content.length > LIMITS.totalBytes) {
      const message = `the spec's files total more than ${formatLimit(LIMITS.totalBytes)}`;
      this.findings.push(report(readingFinding("limit-exceeded", message, "Make them smaller.")));
      return undefined;
    }
    return this.parse(content, file, kind, readNamed);
  }
}

function checkKind(document: SourceDocument, expected: FileKind): Finding | undefined {
  const wrong = (field: string | undefined, message: string, fix: string) =>
    document.finding(field ? [field] : [], readingFinding("wrong-kind", message, fix));
  if (!isFields(document.value)) {
    const found = Array.isArray(document.value) ? "a list" : "plain text";
    return wrong(
      undefined,
      `the file holds ${found}, not a map of fields`,
      `Write \`kind: ${expected}\` and its fields.`,
    );
  }
  const apiVersion = scalarText(childOf(document.value, "apiVersion"));
  const kind = scalarText(childOf(document.value, "kind"));
  const tool = /^eksctl\.io\//.test(apiVersion ?? "")
    ? "an eksctl"
    : apiVersion?.includes("cluster.x-k8s.io/") && "a Cluster API";
  if (tool) return wrong("apiVersion", `this is ${tool} file`, "Convert it with `keelson import`.");
  if (kind === "TenantPool" && expected === "Cluster")
    return wrong("kind", "this is a TenantPool", "Check it against a spec: keelson validate SPEC --tenant-pools FILE.");
  if (kind !== undefined && kind !== expected) {
    const fix =
      kind === "TenantPools"
        ? "This is a team's file. Use the cluster's spec, whose `selfService.file` names it."
        : `Write \`kind: ${expected}\`, or name another file.`;
    return wrong("kind", `kind is ${quote(kind)}, but this file must be of kind ${expected}`, fix);
  }
  if (apiVersion === undefined || apiVersion === API_VERSION) return undefined;
  const message = `apiVersion is ${quote(apiVersion)}, but this Keelson reads ${API_VERSION}`;
  return wrong("apiVersion", message, `Write \`apiVersion: ${API_VERSION}\`, or upgrade Keelson.`);
}
