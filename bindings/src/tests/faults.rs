use super::*;

fn fault_of(main: &str) -> Fault {
    Game::new(main).run(2).unwrap_err()
}

#[test]
fn a_table_that_is_raised_shows_its_fields() {
    assert_eq!(fault_of("error({ code = 4 })").message, "scripts/main.lua:1: { code = 4 }");
}

#[test]
fn a_traceback_crosses_the_engine_and_shows_only_the_games_frames() {
    let fault = fault_of(
        "local function explode() local missing; return missing.field end
         neap.events.on('hit', function() explode() end)
         local Bat = neap.component('Bat')
         function Bat:init() neap.events.emit('hit') end
         neap.scene.spawn({ components = { Bat } })",
    );
    assert_eq!(fault.message, "scripts/main.lua:1: attempt to index local 'missing' (a nil value)");
    let expected = [
        "scripts/main.lua:1: in function 'explode'",
        "scripts/main.lua:2: in the function at line 2",
        "scripts/main.lua:4: in the function at line 4",
        "scripts/main.lua:5: in main chunk",
    ];
    assert_eq!(fault.traceback, expected.join("\n"));
}

#[test]
fn a_returned_call_of_the_engine_keeps_its_line_and_other_tail_calls_stay() {
    let fault = fault_of(
        "local function make() return neap.scene.spawn(5) end
         local function count_down(n) if n == 0 then return make() end return count_down(n - 1) end
         count_down(1e6)",
    );
    assert_eq!(fault.message, "scripts/main.lua:1: neap.scene.spawn: 'prefab' must be a table or a string, not 5");
}

#[test]
fn any_error_value_gets_a_place() {
    let table = "error(setmetatable({}, { __tostring = function() return 'custom' end }))";
    assert_eq!(fault_of(table).message, "scripts/main.lua:1: custom");
    assert_eq!(fault_of("error()").message, "scripts/main.lua:1: nil");
    let blames_caller = "neap.timer.every(0.01, function()\n error('why', 2) end)";
    assert_eq!(fault_of(blames_caller).message, "scripts/main.lua:2: why");
    let unprintable = "error(setmetatable({}, { __tostring = error }))";
    assert_eq!(fault_of(unprintable).message, "scripts/main.lua:1: an error of type table");
}

#[test]
fn a_stack_overflow_has_a_line_whatever_the_size_of_its_frames() {
    for locals in (0..40).chain([190]) {
        let fault = fault_of(&format!("local function f() local a{} return 1 + f() end f()", ", a".repeat(locals)));
        assert_eq!(fault.message, "scripts/main.lua:1: stack overflow", "{locals}");
        assert!(fault.traceback.lines().count() <= 31);
    }
}

#[test]
fn a_syntax_error_names_its_module_and_who_required_it() {
    let files = [("scripts/main.lua", "\nrequire('ai.bat')"), ("scripts/ai/bat/init.lua", "\n\nlocal = 1")];
    let fault = Game::with(&files, VmOptions::default()).run(0).unwrap_err();
    assert!(fault.message.starts_with("scripts/ai/bat/init.lua:3: "), "{fault}");
    assert_eq!(fault.traceback, "scripts/main.lua:2: in main chunk");
}

#[test]
fn a_game_needs_its_main_script() {
    let fault = Game::with(&[], VmOptions::default()).run(0).unwrap_err();
    assert_eq!(fault.message, "module 'main' not found: 'scripts/main.lua' was not found");
}

#[test]
fn a_frame_goes_on_from_the_callback_after_the_one_that_failed() {
    let mut game = Game::new(
        "for _, name in ipairs({ 'a', 'b', 'c' }) do
           neap.manager(name).update = function() print(name, neap.time.frame) assert(name ~= 'b', 'broken') end
         end",
    );
    assert!(game.run(1).is_err());
    assert_eq!(game.printed(), "a\t1\nb\t1\n");
    assert_eq!(game.vm.resume(), Ok(()));
    assert_eq!(game.printed(), "c\t1\n");
}

#[test]
fn a_traceback_folds_recursion() {
    let fault = fault_of("local function f(n) return n == 0 and n.x or 1 + f(n - 1) end\nf(4)");
    assert_eq!(fault.traceback, "scripts/main.lua:1: in function 'f' (5 times)\nscripts/main.lua:2: in main chunk");
}
