-- The attached client: messages to it, and how it names files and counts lines.

local link = require("debugger.link")

local client = {}

---@class debugger.Habits
---@field first_line integer
---@field first_column integer
---@field root? string The game's folder, as the client names it.

---Nil while none is attached.
---@type debugger.Habits?
client.habits = nil

---@param path string
---@return string
local function with_slashes(path) return (path:gsub("\\", "/"):gsub("/+$", "")) end

---@param request table Its `attach`, with the arguments of its `initialize` as `client`.
function client.meet(request)
  local said, root = type(request.client) == "table" and request.client or {}, request.arguments.root
  client.habits = {
    first_line = said.linesStartAt1 == false and 0 or 1,
    first_column = said.columnsStartAt1 == false and 0 or 1,
    root = type(root) == "string" and root or link.folder(),
  }
end

---@param event string
---@param body? table
function client.tell(event, body) link.send({ type = "event", event = event, body = body }) end

---Fails the request that is being answered.
---@param format string
---@param ... any
---@return any # Never, but it can stand in an expression.
function client.refuse(format, ...) error(format:format(...), 0) end

---@param value any
---@param kind type
---@param name string
---@return any value
function client.expect(value, kind, name)
  if type(value) ~= kind then client.refuse("'%s' must be a %s, not %s", name, kind, type(value)) end
  return value
end

---@param line integer
---@return integer
function client.line_out(line) return line - 1 + client.habits.first_line end

---@param line any
---@return integer
function client.line_in(line)
  local whole = math.floor(client.expect(line, "number", "line"))
  return whole + 1 - client.habits.first_line
end

---The game's path for one of the client's, if that is in the game.
---@param file string
---@return string?
function client.path_in(file)
  local root = client.habits.root and with_slashes(client.habits.root) .. "/"
  local inside = root and with_slashes(file):sub(1, #root) == root and with_slashes(file):sub(#root + 1)
  return link.path_in_game(file) or inside or nil
end

---A file of the game as the protocol's `Source`.
---@param path string
---@return table
function client.source(path)
  local root = client.habits.root
  local separator = root and root:find("\\") and not root:find("/") and "\\" or "/"
  local file = root and root:gsub("[/\\]+$", "") .. separator .. path:gsub("/", separator)
  return { name = path:match("[^/]*$"), path = file }
end

return client
