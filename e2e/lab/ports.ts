import { randomInt } from "node:crypto";
import { createServer } from "node:net";

/**
 * A program binds its port seconds after the port was chosen, and meanwhile the system or another test could take it. So
 * each of Vitest's workers has a block of its own, below the ports that the system hands out.
 */
const BLOCK = 1000;
const FIRST = 12_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 20) * BLOCK;

/** Another checkout may be using the same block. */
let next = randomInt(BLOCK);

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().on("error", () => resolve(false));
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
}

/** For programs that cannot be told to choose a port and report it. */
export async function freePorts(count: number): Promise<number[]> {
  const ports: number[] = [];
  for (let tried = 0; ports.length < count; tried++) {
    if (tried === BLOCK) throw new Error(`No port is free from ${FIRST} to ${FIRST + BLOCK - 1}`);
    const port = FIRST + (next++ % BLOCK);
    if (await isFree(port)) ports.push(port);
  }
  return ports;
}
