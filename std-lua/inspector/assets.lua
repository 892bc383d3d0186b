-- What the Assets view asks.

local take_census = require("profiler.holders")

local assets = {}

local MAX_PAGE = 500

---The last census, so that scrolling and sorting do not take another.
---@type AssetRow[]?
local census

---@param row AssetRow
---@return string
local function origin(row)
  local source = row.source or "no file"
  return row.bundle and (source == "game" and "" or source .. ", ") .. "bundle " .. row.bundle or source
end

---What each column is sorted by.
---@type table<string, fun(row: AssetRow): string|number>
local KEYS = {
  path = function(row) return row.path end,
  kind = function(row) return row.kind end,
  origin = origin,
  bytes = function(row) return row.bytes or -1 end,
  load_ms = function(row) return row.load_ms end,
  count = function(row) return row.count end,
  holders = function(row) return row.holder_count end,
}

---@class AssetQuery
---@field filter? string Words that must all be in the path, kind, origin or a holder, in either case.
---@field only_outlived? boolean
---@field sort? string A key of `KEYS`; "path" by default.
---@field descending? boolean
---@field first? integer Counted from 0.
---@field count? integer
---@field chosen? string The path of an asset to describe, whether or not it is on the page.
---@field reuse? boolean Whether the last census will do.

---@param row AssetRow
---@param query AssetQuery
---@return boolean
local function matches(row, query)
  if query.only_outlived and not row.outlived then return false end
  local text
  for word in (query.filter or ""):lower():gmatch("%S+") do
    text = text or table.concat({ row.path, row.kind, origin(row), unpack(row.holders) }, "\n"):lower()
    if not text:find(word, 1, true) then return false end
  end
  return true
end

---@param row AssetRow
---@return table
local function describe(row)
  return {
    path = row.path,
    kind = row.kind,
    origin = origin(row),
    bytes = row.bytes,
    load_ms = row.load_ms,
    count = row.count,
    holders = row.holders,
    holder_count = row.holder_count,
    outlived = row.outlived,
  }
end

---A page of the assets that match, and totals of all.
---@param query AssetQuery
---@return table
function assets.list(query)
  local key = KEYS[query.sort or "path"] or error(("assets cannot be sorted by '%s'"):format(query.sort), 0)
  census = query.reuse and census or take_census()
  local found, keys = {}, {}
  local answer = { rows = {}, total = #census, bytes = 0, idle_bytes = 0, outlived = 0 }
  for _, row in ipairs(census) do
    answer.bytes = answer.bytes + (row.bytes or 0)
    answer.idle_bytes = answer.idle_bytes + (row.count == 0 and row.bytes or 0)
    answer.outlived = answer.outlived + (row.outlived and 1 or 0)
    if row.path == query.chosen then answer.chosen = describe(row) end
    if matches(row, query) then
      found[#found + 1], keys[row] = row, key(row)
    end
  end
  table.sort(found, function(a, b)
    if keys[a] == keys[b] then return a.path < b.path end
    return (keys[a] < keys[b]) == not query.descending
  end)
  answer.first = math.max(math.min(query.first or 0, #found), 0)
  for index = answer.first + 1, math.min(answer.first + math.min(query.count or MAX_PAGE, MAX_PAGE), #found) do
    answer.rows[#answer.rows + 1] = describe(found[index])
  end
  answer.found = #found
  return answer
end

---The view has gone.
---@return {}
function assets.close()
  census = nil
  return {}
end

return assets
