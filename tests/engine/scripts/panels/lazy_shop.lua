neap.events.emit("loaded", "lazy_shop")

local LazyShop = neap.ui.panel("LazyShop", { multiple = true })

function LazyShop.build() return neap.ui.image({ image = "assets/halves.png" }) end
