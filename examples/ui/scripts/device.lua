-- "pad" or "keyboard": what the player used last, as an observable value. Hints follow it.

local device = neap.mvc.value("keyboard")

neap.events.on("last_device_changed", function(kind) device.value = kind == "pad" and "pad" or "keyboard" end)

return device
