-- A live map: a node for each layer, kept in step with the map's file and the spec.
--
-- Building a map is revising an empty one. A revision finds layers and objects again by their ids and changes only what
-- differs between the two files, so what play has changed stays.

local assets = require("native.assets")
local clock = require("core.clock")
local events = require("core.events")
local failure = require("core.failure")
local files = require("maps.files")
local frame = require("core.frame")
local native = require("native.maps")
local objects = require("maps.objects")
local pending = require("physics.pending")
local scope = require("core.scope")
local slots = require("scene.slots")
local solids = require("maps.solids")
local spawn = require("scene.spawn")
local strict = require("core.strict")
local tree = require("scene.tree")

local levels = {}

---@class Level
---@field node neap.Node
---@field spec table With its defaults.
---@field file MapFile
---@field version integer Of the last version of the file that was tried.
---@field layers table<string, LiveLayer> By key.
---@field layer_list LiveLayer[] Each group before what is in it.
---@field objects table<any, LiveObject> By key.
---@field object_list LiveObject[]
---@field animated table Lists of the objects that show one animated tile, in order and `by_tile`.
---@field time number The seconds that its animations have run.
---@field edits integer Goes up when a tile is set.
---@field ending? table What ends it with its node; nil once it has ended.

---@class LiveLayer
---@field saved SavedLayer
---@field node neap.Node Not alive if the game has destroyed it.
---@field shift [number, number] How far parallax has moved it, in its group's space.
---@field solids? userdata
---@field patches table<string, { node: neap.Node, colliders: table[] }>
---@field is_edited? boolean Whether its bodies lag behind its tiles.

---Oldest first. Those that have ended are dropped at the start of a frame.
---@type Level[]
local live = {}
---@type LiveLayer[]
local edited = {}

---@param file MapFile
---@param is_held boolean
local function hold(file, is_held)
  assets.hold(file.asset, is_held)
  for _, image in ipairs(file.images) do
    assets.hold(image, is_held)
  end
end

---Calls `visit` for each asset that a map's node holds.
---@param visit fun(node: neap.Node, id: integer)
function levels.each_held(visit)
  for _, level in ipairs(live) do
    if level.ending and level.file then
      visit(level.node, level.file.asset)
      for _, image in ipairs(level.file.images) do
        visit(level.node, image)
      end
    end
  end
end

---Puts some of a node's children first, in this order.
---@param parent neap.Node
---@param wanted neap.Node[]
local function arrange(parent, wanted)
  local children, is_wanted, is_in_place = parent:children(), {}, true
  for _, node in ipairs(wanted) do
    is_wanted[node] = true
  end
  for _, child in ipairs(children) do
    if not is_wanted[child] then table.insert(wanted, child) end
  end
  for index, node in ipairs(wanted) do
    is_in_place = is_in_place and children[index] == node
    if not is_in_place then tree.set_parent(node[0], parent[0]) end
  end
end

---Finds or makes the node of a layer; nothing if the game has destroyed its group.
---@param level Level
---@param saved SavedLayer
---@param layer? LiveLayer
---@param older? MapFile
---@return LiveLayer?
local function revise_layer(level, saved, layer, older)
  local group = saved.above and level.layers[saved.above.key]
  local parent, was = group and group.node or not saved.above and level.node, layer and layer.saved
  if not (parent and parent.alive) or layer and not layer.node.alive then return layer end
  local x, y = saved.offset[1], saved.offset[2]
  if layer and was then
    local node = layer.node
    node.x, node.y = node.x + (x - was.offset[1]), node.y + (y - was.offset[2])
    if saved.alpha ~= was.alpha then node.alpha = saved.alpha end
    if saved.visible ~= was.visible then node.visible = saved.visible end
    if (saved.above or {}).key ~= (was.above or {}).key then node.parent = parent end
  else
    local node = spawn.build({ parent = parent, x = x, y = y, alpha = saved.alpha, visible = saved.visible })
    scope.defer(node, native.hide, node[0])
    layer = { saved = saved, node = node, shift = { 0, 0 }, patches = {} }
  end
  local is_sharp = level.spec.filter == "nearest"
  native.show(layer.node[0], level.file.opened, saved.index, is_sharp, older and older.opened, was and was.index)
  return layer
end

---@param level Level
---@param older? MapFile
---@param first? Failure
---@return Failure?
local function revise_layers(level, older, first)
  local old, old_list, children = level.layers, level.layer_list, {}
  level.layers, level.layer_list = {}, {}
  for _, saved in ipairs(level.file.layers) do
    local layer = revise_layer(level, saved, old[saved.key], older)
    if layer then
      layer.saved, level.layers[saved.key] = saved, layer
      table.insert(level.layer_list, layer)
    end
    local parent = layer and layer.node.alive and layer.node.parent
    if layer and parent then
      children[parent] = children[parent] or {}
      table.insert(children[parent], layer.node)
    end
  end
  for parent, wanted in pairs(older and children or {}) do
    arrange(parent, wanted)
  end
  for _, layer in ipairs(old_list) do
    local slot = not level.layers[layer.saved.key] and layer.node[0]
    if slot then first = tree.destroy(slot, "reloaded", first) end
  end
  return first
end

---Moves the layers that have parallax, and shows each animation's current frame.
---@param level Level
local function follow_view(level)
  local file, view_x, view_y = level.file, nil, nil
  if level.spec.parallax and file.has_parallax then
    view_x, view_y = native.view_center(level.node[0])
  end
  local origin = file.parallax_origin
  local x, y = view_x and view_x - origin[1] or 0, view_y and view_y - origin[2] or 0
  for _, layer in ipairs(level.layer_list) do
    local saved, node, shift = layer.saved, layer.node, layer.shift
    local group, own = saved.above and saved.above.parallax, saved.parallax
    local shift_x, shift_y = ((group and group[1] or 1) - own[1]) * x, ((group and group[2] or 1) - own[2]) * y
    if node[0] and (shift_x ~= shift[1] or shift_y ~= shift[2]) then
      node.x, node.y = node.x - shift[1] + shift_x, node.y - shift[2] + shift_y
      shift[1], shift[2] = shift_x, shift_y
    end
    if file.is_animated and saved.kind == "tiles" and node.alive then native.set_time(node[0], level.time) end
  end
  objects.animate(level)
end

---Raises unless the layers that a spec names are in the file.
---@param file MapFile
---@param spec table
function levels.check_spec(file, spec)
  for _, name in ipairs(spec.solid) do
    levels.saved_layer(file, name)
  end
end

---@param file MapFile
---@param name string
---@return SavedLayer
function levels.saved_layer(file, name)
  return file.by_name[name]
    or failure.raise("'%s' has no layer '%s'%s", file.path, name, strict.hint(name, file.by_name))
end

---Takes on a file and a spec. It goes on past what fails, and leaves the `init` hooks of what it spawns waiting.
---@param level Level
---@param file MapFile
---@param spec table
---@return Failure?
function levels.revise(level, file, spec)
  local older = level.file
  hold(file, true)
  if older then hold(older, false) end
  level.file, level.version, level.spec, level.animated = file, file.version, spec, { by_tile = {} }
  local first = objects.revise(level, revise_layers(level, older))

  local function attempt(what, action, ...)
    -- A map that is being built is given up at its first mistake.
    local problem = (older or not first) and failure.attempt(nil, nil, action, ...) or nil
    local where = problem and (", for %s of '%s'"):format(what, file.path)
    -- A map that spawns itself would say so at every level.
    if problem and type(problem.value) == "string" and not problem.value:find(where, 1, true) then
      problem.value, problem.message = problem.value .. where, problem.message .. where
    end
    first = failure.first(first, problem)
  end
  for _, layer in ipairs(level.layer_list) do
    local kind = layer.node.alive and layer.saved.kind
    local nodes = kind == "objects" and objects.build(level, layer, attempt)
    if nodes and older then arrange(layer.node, nodes) end
    if nodes or kind == "tiles" then
      attempt(("the layer '%s'"):format(layer.saved.path), solids.build, level, layer)
    end
  end
  if level.ending then follow_view(level) end
  return first
end

---@param level Level
local function release(level)
  level.ending = nil
  if level.file then hold(level.file, false) end
end

---A level with nothing in it, for `levels.revise`.
---@param node neap.Node
---@return Level
function levels.new(node)
  ---@type any
  local level = { node = node, layers = {}, layer_list = {}, objects = {}, object_list = {}, time = 0, edits = 0 }
  level.ending = scope.defer(node, release, level)
  table.insert(live, level)
  return level
end

---Destroys the layers of a level whose node stays.
---@param level Level
---@param first? Failure
---@return Failure?
function levels.remove(level, first)
  if level.ending then first = scope.finish(level.ending, "cancelled", first) end
  for _, layer in ipairs(level.layer_list) do
    if layer.node[0] then first = tree.destroy(layer.node[0], "destroyed", first) end
  end
  return first
end

---Notes that a tile has been set.
---@param level Level
---@param layer LiveLayer
function levels.note_edit(level, layer)
  level.edits = level.edits + 1
  if layer.solids and not layer.is_edited then
    layer.is_edited, edited[#edited + 1] = true, layer
  end
end

---Bodies follow their tiles only when they are needed, so that setting many tiles remakes each body once.
local function settle_bodies()
  while edited[1] do
    local layer = table.remove(edited, 1)
    layer.is_edited = false
    solids.follow(layer)
  end
end

---@param level Level
---@return Failure?
local function reload(level)
  level.version = native.version(level.file.asset)
  local base = spawn.mark()
  local problem = failure.attempt(nil, nil, function()
    local file = files.open(level.file.asset)
    levels.check_spec(file, level.spec)
    failure.rethrow(levels.revise(level, file, level.spec))
  end)
  -- A mistake in a saved file does not stop the game.
  if problem then require("native.system").log("error", problem.message) end
  local first = spawn.start(nil, base, 0)
  if problem or not level.ending then return first end
  return (failure.attempt(first, nil, events.emit, level.node, "map_reloaded"))
end

frame.add_once("input", function()
  local kept, first = 0, nil
  for index = 1, #live do
    local level = live[index]
    live[index] = nil
    if level.ending then
      kept = kept + 1
      live[kept] = level
    end
  end
  for index = 1, kept do
    local level = live[index]
    if level.ending and level.version ~= native.version(level.file.asset) then
      first = failure.first(first, reload(level))
    end
  end
  failure.rethrow(first)
end)

pending.settle = settle_bodies
frame.add("fixed_update", { run = settle_bodies })

frame.add("finish", {
  run = function()
    settle_bodies()
    for _, level in ipairs(live) do
      if level.ending then
        level.time = level.time + clock.dt * (slots.rate(level.node[0]) or 0)
        follow_view(level)
      end
    end
  end,
})

return levels
