-- The bag, with drag and drop. Widgets only show what is in bag.lua, and a drop only changes that.

local bag = require("bag")
local parts = require("widgets.parts")
local say = require("say")

local ui, mvc = neap.ui, neap.mvc

local Inventory = ui.panel("Inventory", {
  modal = true,
  scrim = false,
  back = true,
  hides = "layer",
  transition = "scale",
})

local STATS = { "attack", "defence", "luck" }
local STAT_COLORS = { attack = "#f0566e", defence = "#4fa8f0", luck = "#58d39b" }
local MAX_STAT = 12

function Inventory:init() self.inspected = mvc.value(bag.pockets[1].stack.value) end

---@param slot Slot
---@return neap.Widget
function Inventory:slot(slot)
  local function of_stack(read)
    return mvc.derive({ slot.stack }, function(stack) return stack and read(stack) end)
  end
  local function inspect(_, is_on)
    if is_on and slot.stack.value then self.inspected.value = slot.stack.value end
  end
  return ui.stack({
    id = slot.id,
    style = "item_slot",
    autofocus = slot == bag.pockets[1],
    drag_data = of_stack(function() return slot end),
    accepts = function(_, from) return bag.can_move(from, slot) end,
    on_drop = function(_, from)
      bag.move(from, slot)
      self.inspected.value = slot.stack.value
    end,
    on_hover = inspect,
    on_focus = inspect,
    ui.image({ image = of_stack(function(stack) return stack.item.image end), margin = 8 }),
    ui.label({
      text = of_stack(function(stack) return stack.item.stacks and stack.count or "" end),
      anchor = "bottom_right",
      margin = { 6, 3 },
      font_size = 14,
      text_outline = 2,
    }),
  })
end

---@param slot Slot
function Inventory:discard(slot)
  local question = say.text("discard_question", { item = say.text(slot.stack.value.item.name) })
  local _, is_sure =
    neap.task.await(self:open("Confirm", { question = question, yes = "discard", is_destructive = true }))
  if is_sure == true then
    slot.stack.value, self.inspected.value = nil, nil
  end
end

---@return neap.Widget
function Inventory:worn()
  local card = parts.card("worn", { width = 250, gap = 10 })
  for _, slot in ipairs(bag.worn) do
    card:add(ui.row({ align = "center", gap = 14, self:slot(slot), ui.label({ text = say.text(slot.id) }) }))
  end
  card:add(ui.row({ grow = 1 }))
  for _, name in ipairs(STATS) do
    local total = bag.stat(name)
    card:add(ui.column({
      gap = 4,
      ui.row({ justify = "space_between", ui.label({ text = say.text(name) }), ui.label({ id = name, text = total }) }),
      ui.progress_bar({ value = total, max = MAX_STAT, height = 8, fill_color = STAT_COLORS[name] }),
    }))
  end
  return card
end

---@return neap.Widget
function Inventory:pockets()
  return parts.card("pockets", {
    ui.grid({ columns = 5, gap = 10, items = bag.pockets, each = function(slot) return self:slot(slot) end }),
    ui.row({ grow = 1 }),
    ui.row({
      gap = 10,
      height = 60,
      ui.button({ id = "sort", text = say.text("sort"), width = 162, on_click = bag.sort }),
      ui.stack({
        id = "overboard",
        style = "slot",
        grow = 1,
        border_color = "#7a3340",
        on_drop = function(_, slot) self:task(self.discard, self, slot) end,
        ui.label({ text = say.text("overboard"), anchor = "center", color = "#ff8793" }),
      }),
    }),
  })
end

---@param stack Stack
---@return neap.Widget
local function details(stack)
  local item = stack.item
  local column = ui.column({
    grow = 1,
    gap = 12,
    text_align = "center",
    ui.image({ image = item.image, height = 128, margin = 12 }),
    ui.label({ id = "item_name", text = say.text(item.name), style = "title", font_size = 24 }),
    ui.label({ text = say.text(item.name .. "_about"), color = "#b7bfd4", line_spacing = 1.2 }),
  })
  for _, name in ipairs(STATS) do
    local bonus = item[name] and say.text("bonus", { stat = say.text(name), amount = item[name] })
    if bonus then column:add(ui.label({ text = bonus, color = STAT_COLORS[name] })) end
  end
  column:add(ui.row({ grow = 1 }))
  column:add(ui.label({ text = say.text("price", { item.price * stack.count }), style = "heading", color = "#ffd36b" }))
  return column
end

function Inventory:build()
  -- A list of one item, so that `each` makes the details anew whenever it is another.
  local inspected = mvc.derive({ self.inspected }, function(stack) return { stack } end)
  local about = parts.card("details", { grow = 1, basis = 0, items = inspected, each = details })
  local window = parts.window(self, "inventory", ui.row({ height = 480, gap = 14, self:worn(), self:pockets(), about }))
  window:find("back").shortcut = "inventory"
  return window
end
