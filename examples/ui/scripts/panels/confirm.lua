-- A question. It closes with true or false, and "back" cancels it.

local say = require("say")

local ui = neap.ui

local Confirm = ui.panel("Confirm", { layer = "popup", modal = true, transition = "scale" })

---@param data { question: neap.Observable, yes: string, is_destructive?: boolean } `yes` is the key of a text.
function Confirm:build(data)
  return ui.column({
    style = "panel",
    anchor = "center",
    width = 460,
    padding = 28,
    gap = 24,
    ui.label({ id = "question", text = data.question, style = "heading", text_align = "center" }),
    ui.grid({
      columns = 2,
      gap = 12,
      ui.button({ id = "no", text = say.text("cancel"), on_click = function() self:close(false) end }),
      ui.button({
        id = "yes",
        text = say.text(data.yes),
        style = data.is_destructive and "danger" or "primary",
        on_click = function() self:close(true) end,
      }),
    }),
  })
end
