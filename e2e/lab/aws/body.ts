import { type IncomingHttpHeaders, type RequestOptions, request } from "node:http";
import type { Readable } from "node:stream";

/** All that a stream gives. `buffer` of node:stream/consumers goes through a Blob, which costs more than relaying a call. */
export function bodyOf(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    stream.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
    stream.on("end", () => resolve(Buffer.concat(chunks)));
  });
}

/** One HTTP call to a server on loopback. */
export function exchange(
  options: RequestOptions,
  body: Buffer | string,
): Promise<{ status?: number; headers: IncomingHttpHeaders; body: Buffer }> {
  return new Promise((resolve, reject) => {
    const sent = request({ ...options, host: "127.0.0.1" }, (response) => {
      const { statusCode: status, headers } = response;
      bodyOf(response).then((body) => resolve({ status, headers, body }), reject);
    });
    sent.on("error", reject).end(body);
  });
}
