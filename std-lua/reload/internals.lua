-- The functions of bindings/src/reload/internals, which reach inside LuaJIT.

---@class reload.Proto The code of a function, which all its closures share.
---@class reload.Cell A local variable as closures share it: an upvalue.
---@class reload.Tracer

---@class reload.Internals
---@field proto_of fun(closure: function): reload.Proto? Nil for a built-in or native function.
---Appends the functions directly inside, or with `is_deep` all that are inside, in order of appearance.
---@field add_children fun(list: reload.Proto[], proto: reload.Proto, is_deep?: boolean): reload.Proto[]
---An upvalue's name, then either which upvalue of the parent it is, or, if it is the parent's own
---local, nil and whether anything assigns it. Nothing past the last.
---@field upvalue fun(proto: reload.Proto, index: integer): string?, integer?, boolean?
---It starts frozen: compiled code may take its value for a constant. `number` tells a script's cells apart.
---@field new_cell fun(number: integer): reload.Cell
---@field thaw fun(cell: reload.Cell) Lets it be assigned while compiled code runs.
---@field cell_of fun(closure: function, index: integer): reload.Cell? Nothing past the last.
---@field get_cell fun(cell: reload.Cell): any
---@field set_cell fun(cell: reload.Cell, value: any)
---`cells` has for each upvalue a cell, or the index of an upvalue of `model`, whose environment is also taken.
---@field new_closure fun(proto: reload.Proto, cells: (reload.Cell|integer)[], model: function): function
---Gives a closure from `find_closures` other code, if that has as many upvalues and `cells` are those that it has.
---@field set_proto fun(closure: function, proto: reload.Proto, cells?: (reload.Cell|integer)[]): boolean
---All closures of these prototypes, garbage included, that `redirect` has not replaced; and the
---prototypes that have a frame on any stack.
---Each such frame is given a copy of its closure, so that `set_proto` does not change the code under it.
---@field find_closures fun(protos: table<reload.Proto, any>): function[], table<reload.Proto, true>
---Makes every reference to a key of `map` refer to its value, which has the same type and is no key
---itself. With `since`, it looks only in objects that are newer than that table. The caller's own
---variables are changed too; `map` and the function of a frame are not. Compiled code must be flushed.
---@field redirect fun(map: table, since?: table)
---`slots` holds the listeners for the statement, for callbacks and for the engine; the set in which to
---put what the statement creates; the tables whose reading by the engine is of interest;
---how the engine's chunk names begin; the name of its library chunk; and
---what to call after `steps` instructions, which must take the tracer away. With no `statement`, all
---game code is a callback.
---@field new_tracer fun(slots: table, steps: integer, statement?: reload.Proto): reload.Tracer
---@field set_tracer fun(tracer?: reload.Tracer)

---@type reload.Internals
local internals = require("native.reload").internals()

return internals
