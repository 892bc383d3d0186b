-- The files of the tree editor. It holds a tree as the rows of `inspector.brains.rows`.
--
-- A stamp stands for a file's bytes, and is "" if there is no file. A draft is the editor's own text about work that
-- has not been saved.

local folder = require("native.game_folder")
local settings = require("settings")

local tree_files = {}

local SUFFIX, DRAFTS = ".tree.json", ".neap/drafts/"

---@param bytes? string
---@return string
local function stamp_of(bytes) return bytes and folder.digest(bytes) or "" end

---The plainest spelling of a path, if the editor may write there.
---@param path string
---@return string
local function writable(path)
  path = folder.check(path)
  local trees = package.loaded["brains.tree"]
  local is_loaded = trees and trees.by_name[path] and require("core.definitions").files[path]
  if not is_loaded and (path:sub(-#SUFFIX) ~= SUFFIX or ("/" .. path):find("/%.")) then
    error(("'%s' must end in '%s', and no name in it may begin with a dot"):format(path, SUFFIX), 0)
  end
  return path
end

---The tree files under assets/, and those that have drafts.
function tree_files.list()
  if not folder.exists() then return { files = {}, drafts = {}, can_save = false } end
  local drafts = folder.find(DRAFTS, ".json")
  for index, path in ipairs(drafts) do
    drafts[index] = path:sub(#DRAFTS + 1)
  end
  return { files = folder.find("assets", SUFFIX), drafts = drafts, can_save = true }
end

---Checks the path of a new file, and gives its plainest spelling. Nothing is written.
---@param arguments { path: string }
function tree_files.new(arguments)
  local path = writable(arguments.path)
  if folder.read(path) or folder.read(DRAFTS .. path) then error(("'%s' is there already"):format(path), 0) end
  return path
end

---@param arguments { path: string }
function tree_files.stamp(arguments) return stamp_of(folder.read(arguments.path)) end

---A file with whatever mistakes its nodes have. Raises if it is not a tree file at all.
---@param arguments { path: string }
function tree_files.open(arguments)
  local rows, tree_file = require("inspector.brains.rows"), require("brains.tree_file")
  local path = arguments.path
  local bytes = folder.read(path) or error(("'%s' was not found"):format(path), 0)
  local file = tree_file.open(path, bytes)
  local is_flat, list = pcall(rows.flatten, file.root, file.interval, false)
  if not is_flat then error(("%s: %s"):format(path, list), 0) end
  -- What stands in place of the root has no row to be shown in.
  if not list[2] then tree_file.read(path, bytes) end
  return { rows = list, stamp = stamp_of(bytes), shape = rows.shape(file.root) }
end

---Writes the connected rows, unless the file's stamp is no longer `stamp`: then it gives nil.
---@param arguments { path: string, rows: TreeRow[], stamp: string }
function tree_files.save(arguments)
  local rows, tree_file = require("inspector.brains.rows"), require("brains.tree_file")
  local path = writable(arguments.path)
  local top = rows.objects(arguments.rows)[1]
  local root = require("brains.nodes").spec(tree_file.read_node(path, "root", top.child))
  local text = tree_file.text(root, top.interval)
  tree_file.read(path, text)
  local old = folder.read(path)
  if stamp_of(old) ~= arguments.stamp then return nil end
  if text ~= old then folder.write(path, text) end
  return { stamp = stamp_of(text), shape = rows.shape(root), is_watched = settings.watching == true }
end

---@param arguments { path: string }
function tree_files.draft(arguments) return (folder.read(DRAFTS .. writable(arguments.path))) end

---Keeps a draft or, without `text`, drops it.
---@param arguments { path: string, text: string? }
function tree_files.keep_draft(arguments) folder.write(DRAFTS .. writable(arguments.path), arguments.text) end

return tree_files
