local Badge = neap.ui.widget("Badge", {}, function() return neap.ui.label({ text = "!" }) end)

local WithWidget = neap.ui.panel("WithWidget")

function WithWidget.build() return Badge() end
