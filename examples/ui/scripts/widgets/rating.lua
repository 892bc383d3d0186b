-- A kind of widget of our own: stars to click. Its properties are strict, and can be bound like any others.

local ui = neap.ui

local STARS = 5

return ui.widget("Rating", { value = 0, size = 30 }, function(_, properties)
  local row = ui.row({ gap = 2 })
  for star = 1, STARS do
    local tint = neap.mvc.derive(
      { properties.value },
      function(value) return star <= value and "#ffd36b" or "#4a5578" end
    )
    row:add(ui.row({
      id = "star_" .. star,
      style = "star",
      on_click = function() properties.value.value = star end,
      ui.image({ image = "assets/images/star.png", width = properties.size, tint = tint }),
    }))
  end
  return row
end)
