import { base64, endLine, isPlain } from "./encoding.ts";
import { reportReady } from "./report-ready.ts";
import type { NodeSetup } from "./setup.ts";

const FOLDER = "/var/lib/keelson";
const END = "KEELSON_END";

/** A command that writes the text, byte for byte. */
export function writeFile(path: string, text: string): string {
  // A line that starts with two hyphens could be a MIME boundary, ours or that of whoever merges this.
  if (isPlain(text) && !text.includes(END) && !/^--/m.test(text))
    return `cat > ${path} <<'${END}'\n${endLine(text)}${END}`;
  return `echo ${base64(endLine(text))} | base64 -d > ${path}`;
}

function install(name: string, script: string): string[] {
  const program = script.startsWith("#!") ? script : `#!/bin/bash\n${script}`;
  return [writeFile(`${FOLDER}/${name}`, program), `chmod 700 ${FOLDER}/${name}`];
}

/** What differs between images in how a script is run. */
export interface ImageTools {
  /** Commands that have systemd run a program as this unit, once the bootstrap has ended. */
  afterBootstrap(unit: string, program: string): string[];
  /** A shell word for a Python. */
  readonly python: string;
}

/** cloud-init runs the bootstrap on Ubuntu, and nodeadm-run on AL2023. */
const USUAL_TOOLS: ImageTools = {
  afterBootstrap: (unit, program) => [
    `systemd-run --no-block --unit=${unit} --property='After=cloud-final.service nodeadm-run.service' ${program}`,
  ],
  python: "python3",
};

/** Runs `before` now, and the others later. Each is a program of its own, so its `exit` or `set -e` ends nothing else. */
export function nodeScripts({ userData: { before, after }, join }: NodeSetup, tools = USUAL_TOOLS): string[] {
  const ready = join?.reportsReadyIn && reportReady(join, join.reportsReadyIn, tools.python);
  const later = (name: string, script: string) => [
    ...install(name, script),
    ...tools.afterBootstrap(`keelson-${name}`, `${FOLDER}/${name}`),
  ];
  return [
    ...(before || after || ready ? [`mkdir -p ${FOLDER}`] : []),
    ...(before ? [...install("before", before), `${FOLDER}/before`] : []),
    ...(after ? later("after", after) : []),
    ...(ready ? later("ready", ready) : []),
  ];
}

export function shellScript(commands: readonly string[]): string {
  return `#!/bin/bash\n${commands.join("\n")}\n`;
}
