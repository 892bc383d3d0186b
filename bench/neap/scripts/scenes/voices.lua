-- Looping voices of a stereo file at 44.1 kHz, each with its own pitch, pan and place in the file. It has no twin.

local RATE = 44100

local function little_endian(value, bytes)
  if bytes == 0 then return "" end
  return string.char(value % 256) .. little_endian(math.floor(value / 256), bytes - 1)
end

---A second of noise.
local function wav()
  local parts = { "RIFF", little_endian(36 + 4 * RATE, 4), "WAVEfmt " }
  for _, field in ipairs({ { 16, 4 }, { 1, 2 }, { 2, 2 }, { RATE, 4 }, { 4 * RATE, 4 }, { 4, 2 }, { 16, 2 } }) do
    parts[#parts + 1] = little_endian(field[1], field[2])
  end
  parts[#parts + 1] = "data" .. little_endian(4 * RATE, 4)
  for _ = 1, RATE do
    parts[#parts + 1] = little_endian(math.random(2 ^ 31), 4)
  end
  return table.concat(parts)
end

---@return BenchScene
return function(count)
  neap.fs.write("user/noise.wav", wav())
  for index = 1, count do
    local share = index / count
    local options = { loop = true, volume = 0.02, pitch = 0.75 + share / 2, pan = share - 0.5 }
    neap.audio.play("user/noise.wav", options):seek(math.random())
  end
  return { work = function() return neap.audio.voice_count end }
end
