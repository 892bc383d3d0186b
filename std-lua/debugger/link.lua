-- The debugger's way to its client and to LuaJIT's hook. bindings/src/debugger.rs fills this table.

---How a line's frame stands to the anchor: it is that frame, it is another, or that frame has returned.
---@alias debugger.Standing "same"|"other"|"returned"

---The watchdog's clock stands still in the first six.
---@class debugger.Link
---@field receive fun(waits: boolean): table? The next request. With `waits`, nil only if the game is to end.
---@field send fun(message: table) An empty table goes as a list.
---@field folder fun(): string? A packed game has none.
---@field path_in_game fun(file: string): string?
---@field keep fun(plain: table) Leaves data for the VM that follows a restart.
---@field kept fun(): table?
---`is_return` says that the frame was on this line already, and a call has come back to it.
---@field listen fun(listener: fun(line: integer, is_return: boolean, standing: debugger.Standing))
---@field want fun(lines?: integer[]) Which lines of the game's files the listener hears of. Nil for all.
---@field switch fun(is_on: boolean): boolean Whether it hears of any. Gives what that was before.
---@field drop_anchor fun() Makes the frame of the last line the anchor.
---@field protect fun(body: function): boolean If `body` raises, LuaJIT is again inside a hook or not, as before.

---@type debugger.Link
local link = {} ---@diagnostic disable-line: missing-fields

return link
