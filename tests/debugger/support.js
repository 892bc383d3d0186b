// Starts games with `neap run --debug`, and attaches Microsoft's client to them. $NEAP names the program.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { EventEmitter, once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const nodeTest = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const MAIN = "scripts/main.lua";
// It only turns a hang into a failure.
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 100_000);

class Game extends EventEmitter {
  constructor(context, files) {
    super();
    this.root = fs.mkdtempSync(path.join(os.tmpdir(), "neap "));
    Object.assign(this, { output: "", read: 0, clients: [] });
    for (const [file, text] of Object.entries(files)) this.write(file, text);
    context.after(async () => {
      this.clients.forEach((client) => client.stopAdapter());
      this.process?.kill("SIGKILL");
      await this.ended;
      if (!context.passed) context.diagnostic(this.output);
      fs.rmSync(this.root, { recursive: true, force: true });
    });
  }

  path(file) {
    return path.join(this.root, file);
  }

  write(file, text) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), text);
  }

  /** The number of the first line that has `text`. */
  line(text, file = MAIN) {
    const index = fs.readFileSync(this.path(file), "utf8").split("\n").findIndex((line) => line.includes(text));
    assert.notEqual(index, -1, text);
    return index + 1;
  }

  spawn(...options) {
    this.process = spawn(process.env.NEAP, ["run", "--headless", "--user-dir", "user", ...options], { cwd: this.root });
    this.ended = once(this.process, "close").then(([status]) => status);
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.on("data", (bytes) => this.emit("output", (this.output += bytes)));
    }
    return this;
  }

  async start(...options) {
    const [, port, token] = await this.spawn("--debug", "0", ...options).prints(/127\.0\.0\.1:(\d+), token (\w+)\n/);
    return Object.assign(this, { port: Number(port), token });
  }

  /** Waits for output that comes after the last match. */
  async prints(pattern) {
    for (;;) {
      const match = pattern.exec(this.output.slice(this.read));
      if (match) {
        this.read += match.index + match[0].length;
        return match;
      }
      await once(this, "output");
    }
  }

  async connect() {
    const client = new Client(this);
    this.clients.push(client);
    await client.start(this.port);
    client._socket.on("error", () => {});
    return client;
  }

  /** Gives a function that asks what a view of `neap inspect` does. */
  async inspect() {
    const client = await this.connect();
    const [, version] = execFileSync(process.env.NEAP, ["--version"], { encoding: "utf8" }).trim().split(" ");
    await client.send("inspect", { token: this.token, version });
    return async (request, values) => (await client.send("ask", { request, arguments: values })).body;
  }

  async attach(settings = {}, habits = undefined) {
    const client = await this.connect();
    await client.initializeRequest(habits);
    await Promise.all([client.waitForEvent("initialized"), client.attachRequest({ token: this.token, ...settings })]);
    return client;
  }
}

class Client extends DebugClient {
  constructor(game) {
    super("", "", "neap");
    Object.assign(this, { game, stops: [] });
    this.on("stopped", (event) => this.stops.push(event.body));
  }

  /** Each place is a line, the text of one, or a `SourceBreakpoint`. */
  async breakAt(places, file = MAIN) {
    const line = (place) => (typeof place === "string" ? this.game.line(place, file) : place);
    const breakpoints = places.map((place) => (place.line ? { ...place, line: line(place.line) } : { line: line(place) }));
    return (await this.setBreakpointsRequest({ source: { path: this.game.path(file) }, breakpoints })).body.breakpoints;
  }

  /** Sends a request, if any, and gives the next stop as "reason file:line". */
  async stopAfter(command, threadId = 1) {
    if (command) await this.send(command, { threadId });
    if (this.stops.length === 0) await once(this, "stopped");
    this.event = this.stops.shift();
    this.frames = await this.stack(this.event.threadId);
    const [top] = this.frames;
    return top ? `${this.event.reason} ${top.source.name}:${top.line}` : this.event.reason;
  }

  async stack(threadId) {
    return (await this.stackTraceRequest({ threadId })).body.stackFrames;
  }

  async evaluate(expression, frame = this.frames?.[0]) {
    return (await this.evaluateRequest({ expression, frameId: frame?.id })).body.result;
  }

  async scope(name, frame = this.frames[0]) {
    return (await this.scopesRequest({ frameId: frame.id })).body.scopes.find((scope) => scope.name === name);
  }

  /** The variables of a scope or another variable, by name. */
  async open({ variablesReference }, page = {}) {
    const { variables } = (await this.variablesRequest({ variablesReference, ...page })).body;
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async shown(holder, page) {
    return Object.fromEntries(Object.entries(await this.open(holder, page)).map(([name, { value }]) => [name, value]));
  }
}

/** `body` gets a function that makes a game from its main.lua and other files. */
function test(name, body) {
  nodeTest(name, { timeout: PATIENCE_MS }, async (context) => {
    const games = [];
    await body((main, files) => games[games.push(new Game(context, { [MAIN]: main, ...files })) - 1]);
    games.forEach((game) => assert.doesNotMatch(game.output, /the debugger failed/));
  });
}

/** Starts a game that waits, sets breakpoints in its main.lua, and lets it run. */
async function debug(game, places, ...options) {
  const client = await (await game.start("--debug-wait", ...options)).attach();
  await client.breakAt(places);
  await client.configurationDoneRequest();
  return client;
}

module.exports = { MAIN, assert, debug, test };
