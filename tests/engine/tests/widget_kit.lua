-- What the specs of widgets share. The screen is 320 by 180.

local kit = {}

local Shown = neap.ui.panel("Shown", { multiple = true })

function Shown:build(data) return data.root end

---Opens a panel with this root, and gives the root.
function kit.show(root)
  neap.ui.open("Shown", { root = root })
  return root
end

---Where each widget is, as "x y width height", to a hundredth.
function kit.rects(...)
  local texts = {}
  for index, widget in ipairs({ ... }) do
    local numbers = { widget:rect() }
    for place, number in ipairs(numbers) do
      numbers[place] = math.floor(number * 100 + 0.5) / 100
    end
    texts[index] = table.concat(numbers, " ")
  end
  return texts
end

---Where each child is.
function kit.places(parent) return kit.rects(unpack(parent:children())) end

function kit.box(width, height, spec)
  spec = spec or {}
  spec.width, spec.height = width, height
  return neap.ui.stack(spec)
end

---The colour at each of the points `x1, y1, x2, y2, ...`.
function kit.colors(...)
  local points, colors = { ... }, {}
  for index = 1, #points, 2 do
    local red, green, blue = neap.test.pixel(points[index], points[index + 1])
    colors[#colors + 1] = ("#%02x%02x%02x"):format(red * 255 + 0.5, green * 255 + 0.5, blue * 255 + 0.5)
  end
  return table.concat(colors, " ")
end

function kit.texts(parent)
  local texts = {}
  for index, child in ipairs(parent:children()) do
    texts[index] = child.text
  end
  return table.concat(texts, " ")
end

return kit
