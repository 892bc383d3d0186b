-- The mistakes in a file that show only in its whole spec, or when a node is built.

local components = require("core.components")
local data = require("core.data")
local declared = require("declared")
local forms = require("prefabs.forms")
local reader = require("prefabs.reader")
local spawn = require("scene.spawn")
local tree = require("scene.tree")

local review = {}

review.is_building = false

local MAX_NODES, MAX_DEPTH = 1000000, 64
local NONE = {}
local SPEC_FIELDS = declared.type("neap.Spec")

---Why a path of mounts leads to no body; nil if it does, or if it leaves the file.
---@param trail table[] The specs from the top of the file down to the one that has the path.
---@param depth integer Of that one.
---@param path string
---@param key string Of the body.
---@param child_of fun(spec: table, mount: string): table?
---@return string?
local function why_no_body(trail, depth, path, key, child_of)
  local way = table.move(trail, 1, depth, 1, {})
  for mount in path:gmatch("[^/]+") do
    if mount == ".." then
      way[#way] = nil
      if not way[1] then return nil end
    else
      local child = child_of(way[#way], mount)
      if not child then return ("'%s' is not the mount of a child there"):format(mount) end
      way[#way + 1] = child
    end
  end
  return not way[#way][key] and "that node has no " .. key or nil
end

---Refuses a spec that is too large, that has a name or a mount twice, or that has a joint to nothing.
---@param reading Reading
---@param top neap.Spec
function review.tree(reading, top)
  local line_of, names, count, before = {}, {}, 0, #reading.problems
  for _, node in ipairs(reading.nodes) do
    line_of[node.spec] = node.line
  end
  local function claim(taken, what, word, line)
    if taken[word] then reader.refuse(reading, line, "the %s '%s' is given twice", what, word) end
    if word then taken[word] = true end
  end
  local trail, mounted = {}, {}
  local function child_of(spec, mount)
    if not mounted[spec] then
      mounted[spec] = {}
      for _, child in ipairs(spec.children or NONE) do
        mounted[spec][child.mount or false] = child
      end
    end
    return mounted[spec][mount]
  end
  local function visit(spec, line, depth, mounts)
    count, line = count + 1, line_of[spec] or line
    if count > MAX_NODES then reader.refuse(reading, line, "a file makes at most %d nodes", MAX_NODES) end
    if depth > MAX_DEPTH then reader.refuse(reading, line, "a file's nodes nest at most %d deep", MAX_DEPTH) end
    claim(names, "name", spec.name, line)
    claim(mounts, "mount", spec.mount, line)
    trail[depth] = spec
    local key = spec.body3d and "body3d" or "body"
    for index, joint in ipairs(spec[key] and spec[key].joints or NONE) do
      local why = joint.to and why_no_body(trail, depth, joint.to, key, child_of)
      if why then
        reader.refuse(reading, line, "'%s.joints[%d].to' is the path '%s', but %s", key, index, joint.to, why)
      end
    end
    local component_mounts, child_mounts = spec.components and {}, spec.children and {}
    for index = 1, component_mounts and #spec.components or 0 do
      local _, _, options = components.unpack(spec.components[index])
      claim(names, "name", options and options.name, line)
      claim(component_mounts, "mount", options and options.mount, line)
    end
    for index = 1, child_mounts and #spec.children or 0 do
      if #reading.problems == before then visit(spec.children[index], line, depth + 1, child_mounts) end
    end
  end
  visit(top, 1, 1, {})
end

---Whether a value of this type may describe nodes to spawn.
---@param text string
---@return boolean
local function may_spawn(text)
  local form = forms[text]
  local inner = form.item or form.value
  return form.is_spec or form.is_component or inner ~= nil and may_spawn(inner)
end

---A node's spec without its name, and without all that would run the game's code.
---@param spec table
---@param fields table<string, string>
---@return table
local function bare(spec, fields)
  local kept = {}
  for key, value in next, spec do
    if fields[key] and not may_spawn(fields[key]) and not (fields == SPEC_FIELDS and key == "name") then
      local class = data.is_plain(value) and value[1] == nil and forms[fields[key]].classes[1]
      kept[key] = class and #forms[fields[key]].classes == 1 and bare(value, class) or value
    end
  end
  return kept
end

---The line of the string, or else of the part, that a message is about.
---@param reading Reading
---@param written table
---@param message string
---@return integer?
local function line_about(reading, written, message)
  local lines, part_line, part_count, named_line = reading.file.lines, nil, 0, nil
  for key, part in next, written do
    if type(part) == "table" and not may_spawn(SPEC_FIELDS[key]) then
      part_line, part_count = lines[written][key], part_count + 1
      named_line = message:find(key, 1, true) and part_line or named_line
      for field, value in next, part do
        if type(value) == "string" and value ~= "" and message:find(value, 1, true) then return lines[part][field] end
      end
    end
  end
  return named_line or part_count == 1 and part_line or nil
end

---Whether a node says anything itself that only building can judge. What it takes from another file is that file's.
---@param written table
---@return boolean
local function needs_building(written)
  for key in next, written do
    if key == "mount" or SPEC_FIELDS[key] and forms[SPEC_FIELDS[key]].classes[1] then return true end
  end
  return false
end

---@param reading Reading
---@param node { spec: neap.Spec, written: table, line: integer }
---@param holder neap.Node
local function try_building(reading, node, holder)
  local spec = bare(node.spec, SPEC_FIELDS)
  review.is_building = true
  local ok, result = pcall(spawn.build, spec, { parent = holder })
  review.is_building = false
  if ok then
    tree.destroy(result[0], "destroyed")
  else
    local message = reader.unblamed(result)
    reader.refuse(reading, line_about(reading, node.written, message) or node.line, "%s", message)
  end
end

---Builds each node that the file describes, alone and without its components, and takes it away again.
---@param reading Reading
function review.parts(reading)
  local holder = spawn.build({ active = false })
  for _, node in ipairs(reading.nodes) do
    if needs_building(node.written) then try_building(reading, node, holder) end
  end
  tree.destroy(holder[0], "destroyed")
end

return review
