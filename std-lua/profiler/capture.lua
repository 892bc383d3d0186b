-- Switches the profiler, and tells the host where a frame is while it is on.

local definitions = require("core.definitions")
local frame = require("core.frame")
local jit_notes = require("profiler.jit_notes")
local native = require("native.profiler")
local system = require("native.system")

local capture = {}

---How many frames a view has kept for it.
local FRAMES = 600
---A view may go without saying so, as when its connection breaks. It keeps asking for as long as it is there.
local MAX_UNASKED_FRAMES = 1800
local MAX_PLACES, LONGEST_TEXT = 200, 160

local is_kept_on, unasked_frames = false, 0
---By kind and name.
---@type table<string, table<string, integer>>
local labels = {}
---By path, the lines of the scripts that have been quoted.
---@type table<string, string[]>
local texts = {}

---For a name that has none yet.
---@param kind string
---@param name string
---@return integer
local function add_label(kind, name)
  labels[kind][name] = native.label(kind, name)
  return labels[kind][name]
end

---What the frame and its passes call.
---@class Probe
local probe = { leave = native.leave }

---The frame's loop is about to run from this stage or, with none, to go on after a failure.
---@param stage? string
function probe.begin(stage)
  if stage == "main" or stage == "start" then
    unasked_frames = unasked_frames + 1
    if unasked_frames > MAX_UNASKED_FRAMES then capture.stop() end
    if frame.probe then native.begin_frame() end
  elseif not stage and frame.stage then
    probe.enter(frame.stage --[[@as string]])
  end
end

---@param stage string
function probe.enter(stage) native.enter(labels.stage[stage] or add_label("stage", stage)) end

---The hooks of an owner's instances begin, and those of the one before have ended.
---@param kind "manager"|"component"|"brain"
---@param name string
---@param instances integer
function probe.own(kind, name, instances) native.own(labels[kind][name] or add_label(kind, name), instances) end

function probe.disown() native.own(nil, 0) end

---@param frames integer
local function start(frames)
  native.start(frames)
  labels, frame.probe = { stage = {}, manager = {}, component = {}, brain = {} }, probe
  jit_notes.start()
  jit.flush()
end

---Starts afresh unless it is on, and keeps it on for a while.
function capture.start()
  unasked_frames = 0
  if not frame.probe then start(FRAMES) end
end

---Stops, and keeps what has been measured.
function capture.stop()
  if is_kept_on or not frame.probe then return end
  frame.probe = false
  native.stop()
  jit_notes.stop()
  jit.flush()
end

---For the host: starts afresh, and never stops.
---@param frames integer How many to keep.
function capture.keep_on(frames)
  is_kept_on = true
  start(frames)
end

---Gives each place the text of its line.
---@generic T: { file: string?, line: integer?, text: string? }[]
---@param places T
---@return T
local function quote(places)
  for _, place in ipairs(places) do
    local file = place.file
    if file and not texts[file] then
      texts[file] = {}
      -- The file may have been spoilt or removed since it was loaded.
      local is_read, source = pcall(system.read_script, file)
      for line in ((is_read and source or "") .. "\n"):gmatch("([^\n]*)\n") do
        table.insert(texts[file], line:match("%S.*") or "")
      end
    end
    local text = file and texts[file][place.line]
    -- Cut between characters.
    if text and #text > LONGEST_TEXT then text = text:sub(1, LONGEST_TEXT):gsub("[\192-\255][\128-\191]*$", "") end
    place.text = text and text:gsub("%s+$", "")
  end
  return places
end

---The hottest lines, how many samples there are of all, and where the JIT gave up.
---@return { samples: integer, hot_spots: table[], jit: JitNote[], is_jit_on: boolean }
function capture.findings()
  local hot_spots, samples = native.hot_spots(MAX_PLACES)
  local notes = table.move(jit_notes.list(), 1, MAX_PLACES, 1, {})
  return { samples = samples, hot_spots = quote(hot_spots), jit = quote(notes), is_jit_on = jit.status() }
end

---As the host calls it: with no failure first.
---@return nil, table
function capture.findings_for_host() return nil, capture.findings() end

table.insert(definitions.after_reload, function(first)
  -- Lines have moved, and code has changed.
  texts = {}
  native.clear_samples()
  jit_notes.clear()
  native.retry_compiling()
  return first
end)

return capture
