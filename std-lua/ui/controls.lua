-- Declares the kinds that take input, and starts to route it.

require("ui.button")
require("ui.drop_down")
require("ui.list")
require("ui.router")
require("ui.slider")
require("ui.text_field")

return true
