import { isDeepStrictEqual } from "node:util";
import { loadAll } from "js-yaml";
import { programs } from "../lab/programs.ts";
import { installedPlugin } from "./installed.ts";
import { atMost, type Figure, type Job, peakMemory, runJob, sideBySide } from "./measure.ts";
import { folderWith, range, tenantName, tenantsSpec } from "./specs.ts";

const printed = async (job: Job) => Buffer.concat((await runJob(job)).stdout).toString();

/** A chart that gives the same objects: those of the first tenant in a loop, and those of no tenant as they are. */
function chartFor(scratch: string, count: number, rendered: string): Job {
  const documents = rendered
    .replaceAll("{{", '{{ "{{" }}')
    .split(/^---\n/m)
    .filter(Boolean);
  const ownerOf = (text: string) => /^ {2}(?:name|namespace): (team-\d+)$/m.exec(text)?.[1];
  const joined = (owner?: string) =>
    documents
      .filter((text) => ownerOf(text) === owner)
      .map((text) => `---\n${text}`)
      .join("");
  const loop = joined(tenantName(0)).replaceAll(tenantName(0), "{{ .name }}").replaceAll('"100"', '"{{ .cpu }}"');
  const cwd = folderWith(scratch, `chart-${count}`, {
    "Chart.yaml": "apiVersion: v2\nname: tenants\nversion: 1.0.0\n",
    "values.yaml": `tenants:\n${range(count)
      .map((index) => `  - { name: ${tenantName(index)}, cpu: "100" }\n`)
      .join("")}`,
    "templates/platform.yaml": joined(),
    "templates/tenants.yaml": `{{- range .Values.tenants }}\n${loop}{{- end }}\n`,
  });
  return { command: [programs.helm, "template", "."], cwd };
}

async function objectsOf(job: Job): Promise<string[]> {
  return loadAll(await printed(job))
    .filter(Boolean)
    .map((object) => JSON.stringify(object))
    .sort();
}

export async function renderFigures(scratch: string): Promise<Figure[]> {
  const plugin = await installedPlugin(scratch);
  const figures: Figure[] = [];
  for (const [count, limit, rounds] of [
    [1000, 0.5, 11],
    [10_000, 0.2, 3],
  ] as const) {
    const ours = plugin(folderWith(scratch, `render-${count}`, { "keelson.yaml": tenantsSpec(count) }));
    const helm = chartFor(scratch, count, await printed(ours));
    if (!isDeepStrictEqual(await objectsOf(helm), await objectsOf(ours)))
      throw new Error("the chart gives other objects than the plugin");
    const work = `plugin render, ${count.toLocaleString("en")} tenants`;
    figures.push(atMost(work, "`helm template`, the same objects", await sideBySide(ours, helm, rounds), limit));
    if (count < 10_000) continue;
    const megabytes = await peakMemory(ours);
    figures.push({
      work,
      beside: "",
      measured: "peak memory",
      result: `${megabytes} MB`,
      target: "under 400 MB",
      met: megabytes < 400,
    });
  }
  return figures;
}
