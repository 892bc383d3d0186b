local ui = neap.ui

---A title, and one button that closes it.
---@class Arena.Notice: neap.Panel
local Notice = ui.panel("Notice", { layer = "popup", modal = true, transition = "scale" })

---@param words {title: string, button: string}
function Notice:build(words)
  return ui.column({
    style = "panel",
    anchor = "center",
    ui.label({ id = "title", text = words.title, font_size = 32 }),
    ui.button({ text = words.button, style = "primary", autofocus = true, on_click = function() self:close() end }),
  })
end
