// Breakpoints, steps, pauses and errors.
const { setTimeout: sleep } = require("node:timers/promises");
const { MAIN, assert, debug, test } = require("./support");

const WALKER = `local node = neap.scene.spawn({})
local function double(n)
  local twice = n * 2
  return twice
end
local Game = neap.manager("Game", { count = 0 })
function Game:update()
  self.count = self.count + 1
  node.x = double(node.y) + double(1)
  -- nothing
  self.last = self.count
end
function Game:late_update()
  self.late = true
end
print("started")
`;

// Watched scripts are compiled statement by statement, and their top level is traced. Sampling stops the interpreter too.
const MODES = { watched: [], "not watched": ["--frames", "1000000000"], profiled: ["--profile", "trace.json"] };
for (const [mode, options] of Object.entries(MODES)) {
  test(`steps go over, into and out of calls, and skip the engine (${mode})`, async (game) => {
    const client = await debug(game(WALKER), [8], ...options);
    assert.equal(await client.stopAfter(), "breakpoint main.lua:8");
    await client.breakAt([]);
    const steps = { next: [9, 11], stepOut: [14], stepIn: [15, 8, 9, 3] };
    for (const [command, lines] of [...Object.entries(steps), ["stepOut", [9]], ["stepIn", [3]], ["next", [4, 9, 11]]]) {
      for (const line of lines) assert.equal(await client.stopAfter(command), `step main.lua:${line}`, command);
    }
  });

  test(`a line with calls stops once each time it runs (${mode})`, async (game) => {
    const client = await debug(game(WALKER), [9], ...options);
    for (const count of [1, 2, 3]) {
      assert.equal(await client.stopAfter(count > 1 && "continue"), "breakpoint main.lua:9");
      assert.equal(await client.evaluate("self.count"), `${count}`);
    }
  });

  test(`the top level of a script stops and steps (${mode})`, async (game) => {
    const files = { "scripts/other.lua": "local b = 2\nreturn b\n" };
    const client = await debug(game("local a = 1\nlocal b = require('other')\nprint(a + b)\n", files), [2], ...options);
    assert.equal(await client.stopAfter(), "breakpoint main.lua:2");
    assert.equal(await client.stopAfter("stepIn"), "step other.lua:1");
    assert.deepEqual(client.frames.map((frame) => frame.name), ["main chunk", "main chunk"]);
    await client.evaluate("a = 40", client.frames[1]);
    await client.continueRequest({ threadId: 1 });
    await client.game.prints(/^42$/m);
  });
}

test("a loop on one line stops in each turn", async (game) => {
  const client = await debug(game("local function f() end\nfor i = 1, 3 do f() end\n"), [{ line: 2, condition: "i" }]);
  await client.stopAfter();
  assert.equal(await client.evaluate("i"), "2");
  await client.stopAfter("continue");
  assert.equal(await client.evaluate("i"), "3");
});

test("a breakpoint moves to code, or says why it cannot stop", async (game) => {
  const client = await (await game(WALKER, { "scripts/broken.lua": "local = 1" }).start()).attach();
  const placed = await client.breakAt([10, 7, 2, 99, { line: 8, condition: "1 +" }]);
  const expected = [[11, true], [8, true], [3, true], [99, false], [8, false]];
  assert.deepEqual(placed.map(({ line, verified }) => [line, verified]), expected);
  assert.match(placed[3].message, /no code on or after/);
  assert.match(placed[4].message, /^condition:1: /);
  assert.match((await client.breakAt([1], "scripts/broken.lua"))[0].message, /^scripts\/broken.lua:1: /);
  assert.match((await client.breakAt([1], "scripts/none.lua"))[0].message, /was not found/);
  assert.match((await client.breakAt([1], "../elsewhere.lua"))[0].message, /not in the game's folder/);
});

test("a condition decides, and one that raises stops", async (game) => {
  const client = await debug(game(WALKER), [{ line: 11, condition: "self.count == 5" }]);
  await client.stopAfter();
  assert.equal(await client.evaluate("self.last"), "4");
  await client.breakAt([{ line: 11, condition: "self.none.x" }]);
  const [told] = await Promise.all([client.waitForEvent("output"), client.stopAfter("continue")]);
  assert.match(told.body.output, /condition failed: .*'none'/);
});

const HOT = `local function add(sum, n)
  return sum + n
end
local Game = neap.manager("Game", { frames = 0 })
function Game:update()
  local sum = 0
  for n = 1, 2000 do sum = add(sum, n) end
  self.frames = self.frames + 1
  if self.frames == 10 then print("hot") end
end
`;

test("a breakpoint stops code that has been compiled", async (game) => {
  const hot = await game(HOT).start();
  await hot.prints(/hot/);
  const client = await hot.attach();
  await client.breakAt([{ line: 2, condition: "n == 1500" }]);
  assert.equal(await client.stopAfter(), "breakpoint main.lua:2");
  assert.equal(await client.evaluate("sum"), `${(1499 * 1500) / 2}`);
});

test("nothing is loaded without a client, and the hook is set only for breakpoints", async (game) => {
  const main = `local engine = debug.getregistry()._LOADED
    local function state() return engine.jit.status(), debug.gethook() ~= nil end
    neap.timer.every(0.02, function() print("state", engine["debugger.link"] ~= nil, (state()), select(2, state())) end)
    function unused()
      print()
    end`;
  const trusted = await game(main, { "game.toml": "trusted = true" }).start();
  await trusted.prints(/state\tfalse\ttrue\tfalse/);
  const client = await trusted.attach();
  await trusted.prints(/state\ttrue\ttrue\tfalse/);
  await client.breakAt([5]);
  await trusted.prints(/state\ttrue\tfalse\ttrue/);
  await client.disconnectRequest();
  await trusted.prints(/state\ttrue\ttrue\tfalse/);
});

test("breakpoints follow their lines through a reload, which keeps the game's state", async (game) => {
  const source = (head, step) => `${head}local config = { step = ${step}, seen = 0 }
neap.timer.every(0.01, function()
  config.seen = config.seen + 1
  return config.step
end)
`;
  const edited = game(source("", 1));
  const client = await debug(edited, [1, { line: 4, condition: "config.step > 1 or config.seen == 3" }]);
  assert.equal(await client.stopAfter(), "breakpoint main.lua:1");
  assert.equal(await client.stopAfter("continue"), "breakpoint main.lua:4");
  await client.breakAt([{ line: 4, condition: "config.step > 1" }]);
  edited.write(MAIN, source("-- one\n-- two\n", 2));
  const [moved, stop] = await Promise.all([client.waitForEvent("breakpoint"), client.stopAfter("continue")]);
  assert.deepEqual([moved.body.breakpoint.line, stop], [6, "breakpoint main.lua:6"]);
  assert.equal(await client.evaluate("config.seen > 3"), "true");

  // An editor that sets them again as it saves.
  edited.write(MAIN, source("-- one\n", 3));
  await client.breakAt([{ line: 5, condition: "config.step == 3" }]);
  assert.equal(await client.stopAfter("continue"), "breakpoint main.lua:5");
});

test("breakpoints outlast a restart", async (game) => {
  const broken = game("error('early')\nprint('late')\n");
  const client = await debug(broken, [2]);
  assert.equal(await client.stopAfter(), "exception main.lua:1");
  await client.continueRequest({ threadId: 1 });
  await broken.prints(/The game is paused/);
  broken.write(MAIN, "print('early')\nprint('late')\n");
  assert.equal(await client.stopAfter(), "breakpoint main.lua:2");
  await broken.prints(/restarted/);
});

test("a rewind passes breakpoints, which hold once it has arrived", async (game) => {
  const counting = game("neap.manager('Count').update = function()\n  print(neap.time.frame)\nend\n");
  const client = await debug(counting, [{ line: 2, condition: "neap.time.frame == 3 or neap.time.frame == 6" }]);
  await client.stopAfter();
  await client.stopAfter("continue");
  const ask = await counting.inspect();
  await assert.rejects(ask("play.state"), /the game stands still for its debugger/);
  await client.continueRequest({ threadId: 1 });
  await counting.prints(/^7$/m);
  await ask("timeline.go", { frame: 4 });
  assert.equal(await client.stopAfter(), "breakpoint main.lua:2");
  assert.equal(await client.evaluate("neap.time.frame"), "6");
});

test("a step stays with its task across a wait", async (game) => {
  const main = `${WALKER}neap.task.run(function()
  neap.task.wait_frames(3)
  print("after")
end)`;
  const client = await debug(game(main), ["wait_frames"]);
  assert.equal(await client.stopAfter(), "breakpoint main.lua:18");
  assert.equal(await client.stopAfter("next"), "step main.lua:19");
  assert.equal(await client.stopAfter("stepOut"), "step main.lua:8");
});

test("pause stops at the next line, or between frames if none runs", async (game) => {
  const busy = await debug(game(WALKER), []);
  await busy.game.prints(/started/);
  assert.equal(await busy.stopAfter("pause"), "pause main.lua:8");
  const idle = await debug(game("answer = 42 print('started')"), []);
  await idle.game.prints(/started/);
  assert.equal(await idle.stopAfter("pause"), "pause");
  assert.equal(await idle.evaluate("answer"), "42");
});

const FAILING = `pcall(error, "caught")
pcall(require, "missing")
neap.task.run(function(target)
  neap.task.wait_frames(1)
  local reach = 3
  return target.none.x + reach
end, {})
`;

test("an error that the game does not catch stops where it is raised", async (game) => {
  const client = await debug(game(FAILING), [], "--frames", "5");
  assert.equal(await client.stopAfter(), "exception main.lua:6");
  assert.match((await client.exceptionInfoRequest({ threadId: 1 })).body.description, /^scripts\/main.lua:6: .*'none'/);
  assert.equal(await client.evaluate("reach"), "3");
  await client.continueRequest({ threadId: 1 });
  assert.equal(await client.game.ended, 1);
  assert.deepEqual(client.stops, []);
});

test("so does one in a task from before the client came", async (game) => {
  const main = "neap.task.run(function(mine)\n  while not go do neap.task.wait_frames(1) end\n  return mine.x\nend, 7)";
  const client = await (await game(main).start()).attach();
  await client.evaluate("go = true");
  assert.equal(await client.stopAfter(), "exception main.lua:3");
  assert.equal(await client.evaluate("mine"), "7");
});

test("stopping on errors can be switched off", async (game) => {
  const client = await (await game(FAILING).start("--debug-wait", "--frames", "5")).attach();
  await client.setExceptionBreakpointsRequest({ filters: [] });
  await client.configurationDoneRequest();
  assert.equal(await client.game.ended, 1);
});

test("a stack overflow stops too", async (game) => {
  const client = await debug(game("local function dig(n)\n  return 1 + dig(n + 1)\nend\ndig(1)\n"), [4]);
  await client.stopAfter();
  assert.match(await client.stopAfter("continue"), /^exception main.lua:[12]$/);
  assert.match(client.event.text, /stack overflow/);
});

test("the watchdog waits at a breakpoint, and still ends endless loops", async (game) => {
  const main = "local Game = neap.manager('Game')\nfunction Game:update()\n  print('on')\n  while true do end\nend\n";
  const client = await debug(game(main, { "game.toml": "[limits]\nwatchdog_seconds = 1" }), [3]);
  await client.stopAfter();
  // At twice its limit, the watchdog would end the process.
  await sleep(2500);
  await assert.rejects(client.evaluate("while true do end"), /ran for more than 1 s/);
  assert.equal(await client.stopAfter("continue"), "exception main.lua:4");
  assert.match(client.event.text, /ran for more than 1 s/);
  await client.continueRequest({ threadId: 1 });
  await client.game.prints(/The game is paused/);
  client.game.write(MAIN, main.replace("while true do end", "print('mended')"));
  assert.equal(await client.stopAfter(), "breakpoint main.lua:3");
});

test("a connection outlasts a stop that is longer than its time-out", async (game) => {
  const settings = "{ heartbeat = 0.1, timeout = 1 }";
  const server = game(`local server = assert(neap.net.listen(0, ${settings}))
    print("port " .. server.port)
    local Ask = neap.net.packet(1, "Ask", {}, { reply = {} })
    server:on(Ask, function(_, _, reply)
      reply({})
    end)`);
  const client = await debug(server, [5]);
  const [, port] = await server.prints(/port (\d+)\n/);
  const player = game(`local Ask = neap.net.packet(1, "Ask", {}, { reply = {} })
    neap.task.run(function()
      local connection = neap.net.connect("127.0.0.1", ${port}, ${settings})
      print("answer", neap.task.await(connection:request(Ask, {}, { timeout = 60 })))
    end)`).spawn();
  await client.stopAfter();
  await sleep(2500);
  await client.continueRequest({ threadId: 1 });
  assert.equal((await player.prints(/answer\t(\w+)/))[1], "true");
});
