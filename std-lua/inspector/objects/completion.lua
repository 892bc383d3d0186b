-- Completing a chain such as `neap.scene.find("Hero").sprite.co`. It runs none of the game's code and loads no module:
-- the game's tables are read raw, and the engine's objects are known by their declared types.

local components = require("core.components")
local declared = require("declared")
local literal = require("inspector.objects.literal")
local managers = require("core.managers")
local modules = require("core.modules")
local scope = require("core.scope")
local sheet = require("inspector.objects.sheet")

local MOST_NAMES, LONGEST_CHAIN = 200, 500

---What is known of a step of the chain.
---@alias Known { value: any, class: string?, path: string?, is_function: boolean? }

---The functions that find something by its name, done without their effects.
local FINDERS = {
  require = function(name) return modules.package.loaded[name] end,
  ["neap.scene.find"] = function(name) return require("scene.slots").named[name] end,
  ["neap.managers.get"] = function(name)
    return managers.provided[name] or managers.by_name[name] and managers.by_name[name].instance
  end,
}

---@param value any
---@return string?
local function class_of(value)
  if type(value) ~= "table" then return nil end
  if managers.by_instance[value] or components.kind_of(value) then return "neap.Scope" end
  local title = getmetatable(value)
  if type(title) ~= "string" or title:find("^neap") then return type(title) == "string" and title or nil end
  local class = "neap." .. title:gsub("^an? ", " "):gsub(" (%l)", string.upper)
  return sheet.members_of[class][1] and class or scope.is_handle(value) and "neap.Handle" or nil
end

---@param known Known
---@return table<string, Known>
local function members(known)
  local found, value = {}, known.value
  local class = class_of(value) or known.class
  for _, member in ipairs(class and sheet.members_of[class] or {}) do
    local result = member.type == "C" and "neap.Component" or member.type:match("^neap%.%w+")
    found[member.name] = { class = result, is_function = member.is_function }
  end
  for _, module in ipairs(class == "neap" and declared.modules() or {}) do
    found[module:match("%.(.*)")] = { class = "neap." .. module:match("%.(.*)") }
  end
  if class and class ~= "neap.Scope" then return found end
  for _ = 1, 16 do
    for key, item in next, type(value) == "table" and value or {} do
      if type(key) == "string" and not found[key] then
        found[key] = { value = item, is_function = type(item) == "function" }
      end
    end
    value = rawget(debug.getmetatable(value) or {}, "__index")
  end
  return found
end

---The chain at the end of `text`, read backward. Calls and indices are steps of their own.
---@param text string
---@return string[]
local function chain_at_end(text)
  local steps, rest = {}, text:sub(-LONGEST_CHAIN):reverse()
  while true do
    local step = rest:match("^%b)(") or rest:match("^%b][") or rest:match("^[%w_]+[.:]?")
    if not step then return steps end
    if rest:sub(#step, #step + 1) == ".." then step = step:sub(1, -2) end
    table.insert(steps, 1, step:reverse())
    rest = rest:sub(#step + 1)
    if step:find("[%w_]$") then return steps end
  end
end

---@return table<string, Known>
local function globals()
  local found, nodes = members({ value = modules.environment }), package.loaded["inspector.objects.nodes"]
  found.selected = found.selected or { value = nodes and nodes.selected(), class = "neap.Node" }
  return found
end

---@param steps string[]
---@return Known
local function follow(steps)
  local known, path = globals()[steps[1]] or {}, steps[1]
  for index = 2, #steps do
    local step = steps[index]
    local text = step:match("^.%s*[\"']([^\"']*)[\"']%s*.$")
    if step:find("^%(") then
      known = { value = text and FINDERS[path] and FINDERS[path](text), class = known.class }
    elseif step:find("^%[") then
      local key = text or tonumber(step:sub(2, -2)) or false
      known = { value = type(known.value) == "table" and rawget(known.value, key) or nil }
    else
      known = members(known)[step:sub(2)] or {}
    end
    path = path .. step
  end
  return known
end

---@param text string
---@return { word: string, names: string[] }
return function(text)
  local word = text:sub(-LONGEST_CHAIN):reverse():match("^[%w_]*"):reverse()
  local before, names = text:sub(1, -#word - 1), {}
  local joint = before:sub(-2) ~= ".." and before:sub(-1):match("[.:]")
  if not joint and word == "" then return { word = word, names = names } end
  for name, known in pairs(joint and members(follow(chain_at_end(before:sub(1, -2)))) or globals()) do
    local is_wanted = name:sub(1, #word) == word and (word ~= "" or name:sub(1, 1) ~= "_")
    if is_wanted and (joint ~= ":" or known.is_function) and literal.is_name(name) then names[#names + 1] = name end
  end
  table.sort(names)
  return { word = word, names = table.move(names, 1, math.min(#names, MOST_NAMES), 1, {}) }
end
