import type { Readable } from "node:stream";

/** All that a stream gives. `buffer` of node:stream/consumers goes through a Blob, which costs more than relaying a call. */
export function bodyOf(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    stream.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
    stream.on("end", () => resolve(Buffer.concat(chunks)));
  });
}
