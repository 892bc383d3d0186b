//! The changes that luajit_patches.rs makes to LuaJIT, and the fast path.

use std::fmt::Write as _;

use mlua::{Lua, LuaOptions, StdLib};

use super::*;

fn evaluate(source: &str) -> String {
    Lua::new_with(StdLib::MATH | StdLib::TABLE | StdLib::JIT, LuaOptions::new()).unwrap().load(source).eval().unwrap()
}

/// Functions that now and then make closures over their locals, in blocks and loops, and call each other.
fn random_program(random: &mut fastrand::Rng) -> String {
    let mut source = String::from("local kept, sum = {}, 0\nlocal function f0(a) return a % 7 end\n");
    for index in 1..=4 {
        _ = writeln!(source, "local function f{index}(a)\nlocal b = a % 13");
        for _ in 0..random.usize(1..5) {
            let (period, callee) = (random.choice([3, 17, 97, 1009, 100_000]).unwrap(), random.usize(..index));
            let keep = format!("if a % {period} == 1 then kept[#kept + 1] = function() b = b + 1 return b + c end end");
            _ = match random.u8(..5) {
                0 => writeln!(source, "do local c = b * 2 {keep} c = c + 1 end"),
                1 => writeln!(source, "for c = 1, 3 do {keep} if b % 5 == c then break end end"),
                2 => writeln!(source, "local c = f{callee}(a + 1) {keep} b = b + c % 11"),
                3 => writeln!(source, "if a % 4 == 0 then local c = 1 {keep} return f{callee}(b) end"),
                _ => writeln!(source, "if kept[1] then b = b + kept[a % #kept + 1]() % 3 end"),
            };
        }
        source += "return b\nend\n";
    }
    // The second loop is never compiled, so traces begin at the functions that it calls.
    source
        + "for a = 1, 3000 do sum = sum + f4(a) + f3(a) end
           for a = 1, 3000 do local call = function() return a end sum = sum + f4(call()) + f2(a) end
           for _, closure in ipairs(kept) do sum = sum + closure() end
           return #kept .. ' ' .. sum"
}

#[test]
fn functions_that_contain_closures_give_the_same_results_compiled() {
    for seed in 0..200 {
        let program = random_program(&mut fastrand::Rng::with_seed(seed));
        assert_eq!(evaluate(&program), evaluate(&format!("jit.off() {program}")), "seed {seed}:\n{program}");
    }
}

#[test]
fn the_order_of_string_keys_does_not_depend_on_what_was_interned_before() {
    let order = "local t, keys = {}, {} for i = 1, 50 do t['key' .. i] = i end
                 for key in pairs(t) do keys[#keys + 1] = key end return table.concat(keys, ' ')";
    assert_eq!(evaluate(order), evaluate(&format!("for i = 80, 1, -3 do _G['key' .. i] = i end {order}")));
}

#[test]
fn long_keys_that_differ_anywhere_are_spread_over_a_table() {
    // Keys that collide lie next to those that came just before them.
    let source = "local t, neighbours, last = {}, 0, 0
                  for i = 1, 1000 do t['enemy_' .. 1000 + i .. '_of_the_far_northern_fortress_by_the_sea'] = i end
                  for _, i in pairs(t) do neighbours, last = neighbours + (math.abs(i - last) == 1 and 1 or 0), i end
                  return tostring(neighbours)";
    assert!(evaluate(source).parse::<u32>().unwrap() < 300);
}

#[test]
fn a_table_of_many_results_is_made_once_and_holds_them_all() {
    let source =
        "local function some(i) if i % 50 == 0 then return i elseif i % 7 == 0 then return i, 2, 3, 4, 5, 6 end
                    return i, 2, 3, 4 end
                  local all, sum = {}, 0
                  collectgarbage('stop')
                  local before = collectgarbage('count')
                  for i = 1, 5000 do all[i] = { some(i) } end
                  local bytes = (collectgarbage('count') - before) * 1024 / #all
                  for i = 1, 5000 do all[#all + 1] = { 'first', some(i) } end
                  for i = 1, 5000 do all[#all + 1] = { key = 1, some(i) } end
                  for _, list in ipairs(all) do sum = sum * 3 % 1000003 + #list + list[#list] end
                  return sum .. (bytes < 300 and ' lean' or ' wasteful')";
    assert_eq!(evaluate(source), evaluate(&format!("jit.off() {source}")));
    assert!(evaluate(source).ends_with("lean"));
}

#[test]
fn whole_numbers_become_text_as_others_do() {
    let source =
        "local zero = 0 return table.concat({ 7, -7, zero, -zero, 999999999, -1e9, 2^31, 1e15, 0.5, 0 / zero }, ' ')
                  .. ' ' .. tostring(-zero) .. ' ' .. -12";
    assert_eq!(evaluate(source), "7 -7 0 -0 999999999 -1000000000 2147483648 1e+15 0.5 nan -0 -12");
}

#[test]
fn moving_nodes_makes_no_garbage() {
    let mut game = Game::new(
        "local Mover = neap.component('Mover', { speed = 3 })
         function Mover:update(dt)
           self.node.x, self.node.rotation = self.node.x + self.speed * dt, self.node.rotation + dt
           if self.stunned then self:after(1, function() self.stunned = false end) end
         end
         for _ = 1, 1000 do neap.scene.spawn({ components = { Mover } }) end
         collectgarbage('stop')",
    );
    game.run(5).unwrap();
    // Compiling a trace allocates, so some frames grow.
    let mut grows = |_: &usize| {
        let before = game.vm.memory_used();
        game.frame(&[]).unwrap();
        game.vm.memory_used() != before
    };
    assert!((0..200).filter(&mut grows).count() < 100);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_pass_prefetches_and_a_loop_of_the_game_does_not() {
    // The pattern is a prefetcht0 of some 2 KiB past a register.
    let main = r"local Mover = neap.component('Mover')
        function Mover:update(dt) self.node.x = self.node.x + dt end
        local movers, util = {}, debug.getregistry()._LOADED._G.require('jit.util')
        for i = 1, 1000 do movers[i] = neap.scene.spawn({ components = { Mover } }):get(Mover) end
        local function prefetches()
          local count = 0
          for trace = 1, 1000 do
            count = count + select(2, (util.tracemc(trace) or ''):gsub('\15\24[\136-\143]..?\8%z%z', ''))
          end
          return count
        end
        for i = 1, 1000 do movers[i]:update(1) end
        print(prefetches())
        neap.timer.after_frames(3, function() print(prefetches(), math.floor(movers[1000].node.x * 60 + 0.5)) end)";
    let mut game = Game::with(&[("game.toml", "trusted = true"), ("scripts/main.lua", main)], VmOptions::default());
    game.run(3).unwrap();
    assert_eq!(game.printed(), "0\n6\t62\n");
}

#[test]
fn sines_are_the_same_compiled_and_interpreted() {
    let source = "local all = {}
                for i = 1, 2000 do all[2 * i - 1], all[2 * i] = math.sin(i / 7), math.cos(i / 7) end
                for i = 1, #all do all[i] = math.frexp(all[i]) * 2^53 % 2^20 end
                return table.concat(all, ' ')";
    assert_eq!(evaluate(source), evaluate(&format!("jit.off() {source}")));
}

#[test]
fn the_name_after_a_short_function_outlasts_a_collection() {
    // With these settings, reading each name collects all garbage.
    let program = "collectgarbage('setpause', 0) collectgarbage('setstepmul', 0) collectgarbage()
        local globals = setmetatable({}, { __index = function(_, name) error(name, 0) end })
        local chunk = load('local f = x -> x first_name.other_name = 1 third_name = 2', '=short', 't', globals)
        return tostring(select(2, pcall(chunk)) == 'first' .. '_name')";
    assert_eq!(evaluate(program), "true");
}

#[test]
fn equal_strings_are_one_object_while_their_table_grows_shrinks_and_is_swept() {
    let program = "local kept, twins = {}, 0
        for round, count in ipairs({ 40000, 10, 10, 10, 3000 }) do
          collectgarbage('stop')
          for i = 1, count do
            local first, other, again = round .. ':' .. i, i % 3 == 0 and 'other ' .. i, round .. ':' .. i
            if round > 1 and i % 5 == 0 then collectgarbage('step') end
            if first ~= again or first ~= round .. ':' .. i then twins = twins + 1 end
            if i % 100 == 0 then kept[first] = other end
          end
          collectgarbage()
        end
        local found = 0
        for i = 300, 40000, 300 do if kept['1:' .. i] == 'other ' .. i then found = found + 1 end end
        return twins .. ' ' .. found";
    assert_eq!(evaluate(program), "0 133");
}
