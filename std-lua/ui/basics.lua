-- Declares the kinds that take no input.

require("ui.containers")
require("ui.image")
require("ui.label")
require("ui.progress_bar")
require("ui.scroll_view")

return true
