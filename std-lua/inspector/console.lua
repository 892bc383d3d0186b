-- The Console view.

local commands = require("core.commands")
local modules = require("core.modules")

local console = {}

local LONGEST_LINE, LONGEST_RESULT = 100000, 20000

---@return integer
local function count_modules()
  local count = 0
  for _ in pairs(package.loaded) do
    count = count + 1
  end
  return count
end

---@param text any
---@return string
local function checked(text)
  if type(text) ~= "string" then error("the console takes text", 0) end
  if #text > LONGEST_LINE then error(("the console takes at most %d bytes at once"):format(LONGEST_LINE), 0) end
  return text
end

---Runs an expression or statements. Gives the results as text, or the error.
---@param arguments { code: string }
---@return { results: string[], error: string? }
function console.run(arguments)
  local code = checked(arguments.code)
  local chunk, mistake = commands.compile(code)
  if not chunk then return { results = {}, error = mistake } end
  local is_expression = load("return " .. code, "", "t") ~= nil
  local only_looks = is_expression and not code:find("[^%w_.%[%]%s,#]")
  local names_selected = code:gsub("%.%.", " "):find("%f[%w_.:]selected%f[^%w_]")
  if names_selected and rawget(modules.environment, "selected") == nil then
    local node = require("inspector.objects.nodes").selected_code()
    code = ("local selected = %s; %s%s"):format(node, is_expression and "return " or "", code)
  end
  -- A module that is loaded by a look joins the frame, and its place there must be the same in a replay.
  local module_count = count_modules()
  local problem, results = commands.perform(code, function() return only_looks and count_modules() == module_count end)
  for index, text in ipairs(results) do
    if #text > LONGEST_RESULT then results[index] = ("%s... (%d bytes)"):format(text:sub(1, LONGEST_RESULT), #text) end
  end
  local has_frames = problem and problem.traceback:gsub("console:%d+: in main chunk", ""):find("%S")
  return { results = results, error = problem and problem.message .. (has_frames and "\n" .. problem.traceback or "") }
end

---The word at the end of `text`, and the names that it could become.
---@param arguments { text: string }
---@return { word: string, names: string[] }
function console.complete(arguments) return (require("inspector.objects.completion")(checked(arguments.text))) end

return console
