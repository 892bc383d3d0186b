-- Editing a row of a sheet. An edit is a line of Lua, which a recording keeps.

local commands = require("core.commands")
local literal = require("inspector.objects.literal")

local fields = {}

---Assigns plain data, or else the value of an expression, to a row's place.
---@param arguments { place: string, value: any, code: string? }
function fields.set(arguments)
  if type(arguments.place) ~= "string" then error("an edit needs a place", 0) end
  local place, code =
    arguments.place, arguments.code or literal.of(arguments.value) or error("the value is too long", 0)
  local rest = place:match("^selected([.:].*)")
  if rest then
    local nodes = require("inspector.objects.nodes")
    place = (nodes.selected() and nodes.selected_code() or error("no node is selected", 0)) .. rest
  end
  local command = ("%s = %s"):format(place, code)
  local _, mistake = commands.compile(command)
  local problem = mistake and { message = mistake }
    or commands.perform(command, function(refusal) return refusal ~= nil and not arguments.code end)
  if problem then error(problem.message:gsub("^console:1: ", ""), 0) end
end

return fields
