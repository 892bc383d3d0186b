// Who may attach, and what happens when they leave.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const net = require("node:net");
const vm = require("node:vm");
const { assert, debug, test } = require("./support");

const TICKING = "neap.timer.every(0.01, function()\n  print('tick')\nend)\n";
const frame = (text) => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;

/** Sends bytes, and gives all that comes back before the game closes the connection. */
function exchange(game, bytes) {
  return new Promise((resolve) => {
    let answer = "";
    const socket = net.connect(game.port, "127.0.0.1", () => socket.write(bytes));
    socket.on("data", (more) => (answer += more));
    socket.on("error", () => {}).on("close", () => resolve(answer));
  });
}

test("nothing is answered without the token", async (game) => {
  const guarded = await game("").start();
  await assert.rejects(guarded.attach({ token: "0".repeat(32) }), /'token' is not the one that the game printed/);
  await assert.rejects(guarded.attach({ token: undefined }), /'token' is not the one/);
  const early = await guarded.connect();
  await assert.rejects(early.evaluateRequest({ expression: "reached = true", token: guarded.token }), /attach first/);
  assert.equal(await (await guarded.attach()).evaluate("reached"), "nil");
  assert.notEqual((await game("").start()).token, guarded.token);
});

test("HTTP, and messages that are broken or too large, end the connection", async (game) => {
  const guarded = await game("").start();
  const attach = frame(JSON.stringify({ seq: 1, type: "request", command: "attach", arguments: { token: guarded.token } }));
  const tooLarge = `Content-Length: ${2 ** 20 + 1}\r\n\r\n`;
  for (const bytes of [`POST / HTTP/1.1\r\n${attach}`, tooLarge, "x".repeat(99), frame("[]"), frame("[".repeat(9999))]) {
    assert.equal(await exchange(guarded, bytes), "");
  }
  await exchange(guarded, attach + tooLarge);
  assert.equal(await (await guarded.attach()).evaluate("1"), "1");
});

test("there is one client at a time, and eight connections", async (game) => {
  const shared = await game("").start();
  const first = await shared.attach();
  for (let count = 2; count < 8; count++) await (await shared.connect()).initializeRequest();
  const eighth = await shared.connect();
  await eighth.initializeRequest();
  assert.equal(await exchange(shared, frame('{"seq":1,"command":"initialize"}')), "");
  await assert.rejects(eighth.attachRequest({ token: shared.token }), /another client is attached/);
  assert.equal(await first.evaluate("1"), "1");
});

test("four inspectors attach beside a debugger, if they are of the game's version", async (game) => {
  const shared = await game("").start();
  const debugging = await shared.attach();
  const other = (await shared.connect()).send("inspect", { token: shared.token, version: "0.0.0-other" });
  await assert.rejects(other, /inspect it with that version/);
  await assert.rejects((await shared.connect()).send("ask", { request: "play.state" }), /attach first/);
  for (let count = 0; count < 4; count++) assert.equal((await (await shared.inspect())("play.state")).paused, false);
  await assert.rejects(shared.inspect(), /4 inspectors are attached already/);
  assert.equal(await debugging.evaluate("1"), "1");
});

test("the game goes on when its client leaves or vanishes, and another can come", async (game) => {
  const ticking = await game(TICKING).start();
  for (const leave of [(client) => client.disconnectRequest(), (client) => client._socket.destroy()]) {
    const client = await ticking.attach();
    await client.breakAt([2]);
    await client.stopAfter();
    await client.evaluate("print('held')");
    await ticking.prints(/held/);
    await leave(client);
    await ticking.prints(/tick\ntick\n/);
  }
  assert.equal(await (await ticking.attach()).stopAfter("pause").then((stop) => stop.slice(0, 5)), "pause");
});

test("the token is left for editors while the game runs", async (game) => {
  const client = await debug(game(""), []);
  const { port, token } = client.game;
  const note = client.game.path(".neap/debug.json");
  assert.deepEqual(JSON.parse(fs.readFileSync(note, "utf8")), { port, token });
  if (process.platform !== "win32") assert.equal(fs.statSync(note).mode & 0o777, 0o600);
  await Promise.all([client.waitForEvent("terminated"), client.evaluate("neap.quit(3)")]);
  assert.equal(await client.game.ended, 3);
  assert.equal(fs.existsSync(note), false);
});

test("a port that is taken is wrong usage", async (game) => {
  const second = game("").spawn("--debug", `${(await game("").start()).port}`);
  assert.equal(await second.ended, 2);
  assert.match(second.output, /cannot listen for a debugger on port/);
});

if (process.platform !== "win32") {
  test("Ctrl-C at a breakpoint ends the game in order", async (game) => {
    const client = await debug(game(`${TICKING}neap.manager("Game").destroyed = function() print("bye") end`), [2]);
    await client.stopAfter();
    client.game.process.kill("SIGINT");
    assert.equal(await client.game.ended, 0);
    assert.match(client.game.output, /bye/);
  });
}

test("a new game's extension for VS Code finds the port and the token", async (game) => {
  const fresh = game("");
  fs.rmSync(fresh.path("scripts"), { recursive: true });
  execFileSync(process.env.NEAP, ["new", fresh.root]);
  const read = (file) => fs.readFileSync(fresh.path(`.vscode/${file}`), "utf8");
  const configuration = { ...JSON.parse(read("launch.json")).configurations[0], root: fresh.root };
  const manifest = JSON.parse(read("extensions/neap-debug/package.json"));
  assert.equal(manifest.contributes.debuggers[0].type, configuration.type);

  // The part of VS Code that the extension uses.
  const parts = {};
  const register = (_type, part) => Object.assign(parts, part);
  const vscode = {
    debug: { registerDebugConfigurationProvider: register, registerDebugAdapterDescriptorFactory: register },
    DebugAdapterServer: function (port, host) { Object.assign(this, { port, host }); },
  };
  const module = { exports: {}, require: (name) => (name === "vscode" ? vscode : require(name)) };
  vm.runInNewContext(read(`extensions/neap-debug/${manifest.main}`), module);
  module.exports.activate({ subscriptions: [] });
  const resolve = () => parts.resolveDebugConfigurationWithSubstitutedVariables(undefined, configuration);
  assert.throws(resolve, /Start the game first/);

  await fresh.start();
  assert.equal(parts.createDebugAdapterDescriptor({ configuration: resolve() }).port, fresh.port);
  const client = await fresh.attach(resolve());
  await client.breakAt([":update"], "scripts/player.lua");
  assert.match(await client.stopAfter(), /^breakpoint player.lua/);
});
