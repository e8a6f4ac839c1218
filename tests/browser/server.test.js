// Sends the editor's own server what its page never would.

import assert from "node:assert/strict";
import { request } from "node:http";
import { onServer, openRooms } from "./editing.js";

onServer("the server answers only its own page, and refuses bad requests in words", async (editor) => {
  await openRooms(editor);
  const { origin, pathname, port } = new URL(editor.address);
  /** @type {(path: string, headers: Record<string, string>, body?: string) => Promise<string>} */
  const send = (path, headers, body) =>
    new Promise((resolve, reject) => {
      const sent = request(
        { host: "127.0.0.1", port, path, headers, method: body === undefined ? "GET" : "POST", agent: false },
        async (reply) => {
          resolve(`${reply.statusCode} ${Buffer.concat(await reply.toArray())}`);
          sent.destroy();
        },
      );
      sent.on("error", reject).end(body);
    });
  const [requests, start] = [`${pathname}request`, `{"start":{}}`];
  assert.match(await send("/", {}), /^403 .*not the editor's address/);
  assert.match(await send(`/${"0".repeat(32)}/request`, { origin }, start), /^403 .*not the editor's address/);
  assert.match(await send(pathname, { host: `other.test:${port}` }), /^403 .*only at 127.0.0.1/);
  assert.match(await send(requests, { origin: "http://other.test" }, start), /^403 .*only from its own page/);
  assert.match(await send(requests, {}, start), /^403 .*only from its own page/);
  assert.match(await send(`${pathname}../rooms.toml`, {}), /^404 /);
  assert.match(await send(requests, { origin }, "{"), /^400 .*malformed request/);
  assert.match(await send(requests, { origin, "content-length": String(2 ** 30) }, ""), /^413 .*limit of 96 MiB/);
  assert.match(await send(requests, { origin }, start), /^200 .*rooms.toml/);
});
