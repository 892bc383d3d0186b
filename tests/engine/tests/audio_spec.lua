-- A quarter of a second: 15 frames.
local TONE = "assets/tone.wav"

local function frames_until_over(sound)
  local start = neap.time.frame
  while sound.active do
    neap.test.step()
  end
  return neap.time.frame - start
end

describe("neap.audio.play", function()
  it("lasts as long as the file, by its pitch", function()
    assert.equal(15, frames_until_over(neap.audio.play(TONE)))
    assert.equal(30, frames_until_over(neap.audio.play(neap.assets.load(TONE), { pitch = 0.5, volume = 0 })))
  end)

  it("ignores the time scale", function()
    neap.time.scale = 0
    assert.equal(15, frames_until_over(neap.audio.play(TONE)))
  end)

  it("stands still while it is paused", function()
    local sound = neap.audio.play(TONE)
    neap.test.step(5)
    sound:pause()
    sound:pause()
    neap.test.step(60)
    assert.is_true(sound.active and sound.paused)
    sound:resume()
    assert.equal(10, frames_until_over(sound))
  end)

  it("stays ended after a cancel", function()
    local sound = neap.audio.play(TONE)
    sound:cancel()
    sound:cancel()
    sound:pause()
    sound:resume()
    assert.is_false(sound.active)
  end)

  it("ends with a scope that owns it", function()
    neap.manager("Radio")
    local owned, other = neap.managers.get("Radio"):own(neap.audio.play(TONE)), neap.audio.play(TONE)
    neap.managers.release("Radio")
    assert.same({ false, true }, { owned.active, other.active })
  end)

  it("is forgotten by the engine and its owner once it is over", function()
    neap.manager("Radio")
    local weak = setmetatable({ neap.managers.get("Radio"):own(neap.audio.play(TONE)) }, { __mode = "v" })
    neap.test.step(16)
    collectgarbage()
    assert.is_nil(weak[1])
  end)

  it("takes the place of the oldest of 256", function()
    local sounds = {}
    for index = 1, 257 do
      sounds[index] = neap.audio.play(TONE)
    end
    assert.same({ false, true, true }, { sounds[1].active, sounds[2].active, sounds[257].active })
  end)

  it("says what is wrong with a file or an option", function()
    local function refuses(text, ...)
      local sound, options = ...
      assert.error_matches(function() neap.audio.play(sound, options) end, text, 1, true)
    end
    neap.fs.write("user/noise.wav", "RIFF")
    refuses("cannot load 'user/noise.wav'", "user/noise.wav")
    refuses("'assets/quad.png' is an image, not a sound", "assets/quad.png")
    refuses("'options' has no option 'volum'; did you mean 'volume'?", TONE, { volum = 1 })
    refuses("'options.pitch' must be a number from 0.01 to 100, not 0", TONE, { pitch = 0 })
    refuses("'options.volume' must be a number from 0 to 100, not NaN", TONE, { volume = 0 / 0 })
  end)
end)
