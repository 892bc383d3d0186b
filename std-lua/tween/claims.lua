-- Which tween may write a field: the newest of those that are playing on it.

local tracks = require("tween.tracks")

local claims = {}

local TARGET, KEY, HOLDER = tracks.TARGET, tracks.KEY, tracks.HOLDER

---The track that holds each field, by key and then by target, with a count of them. Its HOLDER is its clip.
---@type table<any, table>
local held = {}

---The clips that have lost a field, or failed to get one, since the player last emptied this list.
---@type Clip[]
claims.losers = {}

---@param clip Clip
---@return Root
function claims.root_of(clip)
  return clip.parent and claims.root_of(clip.parent) or clip --[[@as Root]]
end

---Gives a clip those of its fields that no newer tween holds.
---@param clip Clip
function claims.take(clip)
  local order = claims.root_of(clip).order
  for _, track in ipairs(clip.tracks) do
    local key, target = track[KEY], track[TARGET]
    held[key] = held[key] or { count = 0 }
    local by_target = held[key]
    local rival = by_target[target]
    if not rival then
      by_target[target], by_target.count, track[HOLDER] = track, by_target.count + 1, clip
    elseif claims.root_of(rival[HOLDER]).order > order then
      table.insert(claims.losers, clip)
    else
      table.insert(claims.losers, rival[HOLDER])
      by_target[target], rival[HOLDER], track[HOLDER] = track, false, clip
    end
  end
end

---@param clip Clip
function claims.give_up(clip)
  for _, track in ipairs(clip.tracks) do
    if track[HOLDER] then
      local by_target = held[track[KEY]]
      by_target[track[TARGET]], by_target.count, track[HOLDER] = nil, by_target.count - 1, false
      if by_target.count == 0 then held[track[KEY]] = nil end
    end
  end
end

---@param clip Clip
---@return boolean
function claims.holds_any(clip)
  for _, track in ipairs(clip.tracks) do
    if track[HOLDER] then return true end
  end
  return false
end

return claims
