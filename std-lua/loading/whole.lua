-- Loading an asset with all that it needs. The host passes over a need that it cannot load, since it only guesses at
-- those of a prefab. Here each kind says what it cannot do without.

local assets = require("core.assets")

local whole = {}

---Raises unless the asset, and all that it cannot do without, is in order.
---@param path string
---@return neap.Asset
function whole.load(path)
  local top = assets.load(path)
  local found, seen = { top }, { [top] = true }
  for _, asset in ipairs(found) do
    if asset.kind == "sheet" then
      require("animation.sheets").exported(asset)
    elseif asset.kind == "map" then
      require("maps.files").open(assets.id(asset, "map"))
    elseif asset.kind == "prefab" then
      local paths, is_optional = require("loading.survey")((require("prefabs.library").spec(asset.path)))
      for _, named in ipairs(paths) do
        local need = not is_optional[named] and assets.handle(named)
        if need and not seen[need] then
          found[#found + 1], seen[need] = need, true
        end
      end
    end
  end
  return top
end

return whole
