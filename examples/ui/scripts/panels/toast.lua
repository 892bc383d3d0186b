-- A message that goes by itself. There can be several, and each takes the lowest place that is free.

local ui = neap.ui

local Toast = ui.panel("Toast", { layer = "tip", multiple = true, transition = "slide_right" })

local SECONDS, SPACING = 2.5, 54

function Toast:init()
  local is_taken = {}
  for _, other in ipairs(ui.panels("Toast")) do
    if other ~= self then is_taken[other.place] = true end
  end
  self.place = 1
  while is_taken[self.place] do
    self.place = self.place + 1
  end
  self:after(SECONDS, function() self:close() end, { unscaled = true })
end

function Toast:build(text)
  return ui.row({
    style = "toast",
    right = 20,
    bottom = 20 + (self.place - 1) * SPACING,
    solid = false,
    ui.label({ id = "toast", text = text }),
  })
end
