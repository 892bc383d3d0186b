// Stacks, variables and evaluation.
const { assert, debug, test } = require("./support");

const places = (frames) => frames.map((frame) => `${frame.name}:${frame.line}`);

test("a stack goes through coroutines and tasks, without the engine's frames", async (game) => {
  const main = `local function inner(depth)
  print(depth)
end
local function body()
  coroutine.wrap(function() inner(3) end)()
end
local Game = neap.manager("Game")
function Game:init()
  local mine = "outer"
  self:task(body)
end`;
  const client = await debug(game(main), [2]);
  await client.stopAfter();
  assert.deepEqual(client.frames.map((frame) => frame.line), [2, 5, 5, 10]);
  assert.deepEqual([client.frames[0].name, client.frames[2].name], ["inner", "body"]);
  assert.equal(client.frames[0].source.path, require("node:fs").realpathSync(client.game.path("scripts/main.lua")));
  assert.equal(await client.evaluate("mine", client.frames[3]), '"outer"');
  const { body } = await client.stackTraceRequest({ threadId: 1, startFrame: 3, levels: 5 });
  assert.deepEqual([body.totalFrames, body.stackFrames.length], [4, 1]);
});

test("tasks that wait are threads, also those from before the client came", async (game) => {
  const waiting = await game(`local function rest(seconds)
  neap.task.wait(seconds)
end
function patrol(post)
  while true do rest(post.seconds) end
end
neap.task.run(patrol, { seconds = 1000 }).name = "guard"
print("started")`).start();
  await waiting.prints(/started/);
  const client = await waiting.attach();
  await client.stopAfter("pause");
  await client.evaluate("neap.task.run(patrol, { seconds = 0.1 })");
  const { threads } = (await client.threadsRequest()).body;
  assert.deepEqual(threads.map((thread) => thread.name), ["game", "task guard", "task scripts/main.lua:4"]);
  const frames = await client.stack(threads[1].id);
  assert.deepEqual(places(frames), ["rest:2", "patrol:5"]);
  assert.equal(await client.evaluate("post.seconds", frames[1]), "1000");
  assert.equal(await client.stopAfter("next", threads[2].id), "step main.lua:3");
  await client.evaluate("neap.task.cancel('guard')");
  await assert.rejects(client.stack(threads[1].id), /there is no thread/);
});

const VALUES = `local unused, bonus = "far", 5
local function look(n, ...)
  local n = n + 1
  local bag = { 10, 20, name = "é\\255", [true] = look, inner = {} }
  local node = neap.scene.spawn({ x = 7, name = "hero" })
  local shy = setmetatable({}, { __tostring = error, __index = error, __pairs = error, __len = error })
  local long = {}
  for index = 1, 5000 do long[index] = index end
  print("sum", n + bonus, bag[2], node.x)
end
look(1, "a", "b")
`;

test("locals, upvalues and fields are shown, and can be set", async (game) => {
  const client = await debug(game(VALUES), ["print"]);
  await client.stopAfter();
  const [scope, upvalues] = [await client.scope("Locals"), await client.scope("Upvalues")];
  const locals = await client.open(scope);
  assert.deepEqual(Object.keys(locals), ["n", "bag", "node", "shy", "long"]);
  assert.deepEqual([locals.n.value, locals.n.type, locals.n.variablesReference], ["2", "number", 0]);
  const look = "function at scripts/main.lua:2";
  assert.deepEqual(await client.shown(upvalues), { look, bonus: "5" });
  assert.equal((await client.shown(await client.scope("File"))).unused, '"far"');
  assert.equal((await client.open(await client.scope("Globals"))).neap.type, "table");
  const bag = { "[1]": "10", "[2]": "20", "[true]": look, inner: "{}", name: '"é\uFFFD"' };
  assert.deepEqual(await client.shown(locals.bag), bag);
  const node = await client.shown(locals.node);
  assert.deepEqual([node.x, node.name], ["7", '"hero"']);
  assert.deepEqual(Object.keys(await client.open(locals.shy)), ["(metatable)"]);
  assert.equal(locals.long.indexedVariables, 5000);
  const page = await client.shown(locals.long, { filter: "indexed", start: 4998, count: 100 });
  assert.deepEqual(page, { "[4999]": "4999", "[5000]": "5000" });
  assert.equal((await client.shown(locals.long))["(not shown)"], "4000");

  const set = ({ variablesReference }, name, value) => client.setVariableRequest({ variablesReference, name, value });
  assert.equal((await set(scope, "n", "n * 50")).body.value, "100");
  await set(upvalues, "bonus", "11");
  await set(locals.bag, "[2]", "'two'");
  await set(locals.node, "x", "8");
  await assert.rejects(set(locals.node, "x", "'left'"), /'x'/);
  await client.continueRequest({ threadId: 1 });
  await client.game.prints(/sum\t111\ttwo\t8/);
  await assert.rejects(client.open(scope), /the game has gone on/);
  await assert.rejects(client.evaluate("n"), /the game has gone on/);
});

test("evaluation sees what the line sees, and its mistakes leave the game as it was", async (game) => {
  const client = await debug(game(VALUES), ["print", 3]);
  await client.stopAfter();
  await client.stopAfter("continue");
  assert.equal(await client.evaluate("n, bonus, unused, ..."), '2, 5, "far", "a", "b"');
  assert.equal(await client.evaluate("io, jit"), "nil, nil");
  assert.equal(await client.evaluate("node.name = nil look(0)"), "");
  await assert.rejects(client.evaluate("1 +"), /console:1: /);
  await assert.rejects(client.evaluate("error({ code = 3 })"), /code = 3/);
  await assert.rejects(client.evaluate("neap.task.run(error, 'inside')"), /inside/);
  await assert.rejects(client.evaluate("neap.task.wait(1)"), /only a task can wait/);
  await assert.rejects(client.evaluate("coroutine.yield()"), /cannot yield/);
  await client.evaluate("n = 30; made = function() n = n + 1 return n end");
  await client.continueRequest({ threadId: 1 });
  await client.game.prints(/sum\t35/);
  assert.equal((await client.evaluateRequest({ expression: "made()" })).body.result, "31");
  assert.deepEqual(client.stops, []);
});

test("a client may count from 0, and have the game in another folder", async (game) => {
  const habits = { adapterID: "neap", linesStartAt1: false, columnsStartAt1: false };
  const client = await (await game("print(1)\nprint(2)\n").start("--debug-wait")).attach({ root: "C:\\game\\" }, habits);
  const path = "C:\\game\\scripts\\main.lua";
  await client.setBreakpointsRequest({ source: { path }, breakpoints: [{ line: 1 }] });
  assert.equal(await client.stopAfter("configurationDone"), "breakpoint main.lua:1");
  assert.deepEqual([client.frames[0].source.path, client.frames[0].column], [path, 0]);
  await client.game.prints(/^1$/m);
});

test("requests that make no sense are refused", async (game) => {
  const client = await debug(game(""), []);
  for (const [command, settings, why] of [
    ["fly", {}, /there is no request 'fly'/],
    ["next", { threadId: 1 }, /the game is running/],
    ["stackTrace", { threadId: 1 }, /the game is running/],
    ["evaluate", { expression: 1 }, /'expression' must be a string, not number/],
    ["setBreakpoints", {}, /'source' must be a table/],
    ["setBreakpoints", { source: { path: "a" }, breakpoints: [{}] }, /'line' must be a number/],
    ["setBreakpoints", { source: { path: "a" }, breakpoints: Array(1001).fill({ line: 1 }) }, /at most 1000/],
  ]) {
    await assert.rejects(client.send(command, settings), why);
  }
  assert.equal(await client.evaluate("1 + 1"), "2");
});
