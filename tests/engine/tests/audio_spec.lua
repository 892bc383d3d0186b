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

---A list, and a task that adds to it how awaiting `sound` ends, and on which frame.
local function awaited(sound)
  local outcome = {}
  neap.task.run(function()
    outcome.ok, outcome.why = neap.task.await(sound)
    outcome.frame = neap.time.frame
  end)
  return outcome
end

local function actives(sounds)
  local list = {}
  for index, sound in ipairs(sounds) do
    list[index] = sound.active
  end
  return list
end

describe("a sound's handle", function()
  it("tells its time and seeks", function()
    local sound = neap.audio.play(TONE, { pitch = 0.5 })
    neap.test.step(12)
    assert.same({ 0.1, 0.25, TONE }, { sound.time, sound.duration, sound.asset.path })
    sound:seek(0.2)
    assert.equal(0.2, sound.time)
    assert.equal(6, frames_until_over(sound))
    assert.same({ 0.25, 0.25 }, { sound.time, sound.duration })
  end)

  it("finishes after a seek past its end, unless it loops", function()
    local once, looped = neap.audio.play(TONE), neap.audio.play(TONE, { loop = true })
    once:seek(1e300)
    looped:seek(1e300)
    assert.same({ false, true, 0 }, { once.active, looped.active, looped.time })
  end)

  it("has fields that can be tweened, and set even once it has ended", function()
    local sound = neap.audio.play(TONE, { loop = true })
    neap.tween.to(sound, 1, { volume = 0, pitch = 3 })
    neap.test.step(30)
    assert.near(0.5, sound.volume, 1e-9)
    neap.test.step(30)
    sound.loop = false
    neap.test.step(6)
    sound.pan = 1
    assert.same({ false, 0, 3, 1 }, { sound.active, sound.volume, sound.pitch, sound.pan })
    assert.error_matches(function() sound.pan = 2 end, "'pan' must be a number from -1 to 1, not 2", 1, true)
    assert.error_matches(function() sound.volum = 1 end, "did you mean 'volume'?", 1, true)
    assert.error_matches(function() sound.time = 1 end, "'time' of a sound is read-only", 1, true)
  end)

  it("can be awaited", function()
    local cancelled, faded = neap.audio.play(TONE), neap.audio.play(TONE, { loop = true })
    local outcomes = { awaited(neap.audio.play(TONE)), awaited(cancelled), awaited(faded:fade_out(0.5)) }
    cancelled:cancel()
    neap.test.step(40)
    assert.same({ { ok = true, frame = 16 }, { why = "cancelled", frame = 0 }, { ok = true, frame = 31 } }, outcomes)
  end)

  it("announces that it has finished, oldest first, and not that it was cancelled", function()
    local node, heard, names = neap.scene.spawn({}), {}, {}
    local function note(how)
      return function(sound) heard[#heard + 1] = how .. " " .. names[sound] end
    end
    neap.events.on("sound_finished", note("game"))
    node:on("sound_finished", note("node"))
    names[neap.audio.play(TONE, { at = node, on_complete = note("callback") })] = "first"
    names[neap.audio.play(TONE, { pitch = 1.01 })] = "second"
    neap.audio.play(TONE, { on_complete = error }):cancel()
    neap.test.step(16)
    assert.same({ "callback first", "node first", "game first", "game second" }, heard)
  end)
end)

describe("a sound and a node", function()
  it("destroys the node when it ends, however it does", function()
    local first, second = neap.scene.spawn({}), neap.scene.spawn({})
    neap.audio.play(TONE, { at = first, destroys = first })
    neap.audio.play(TONE, { destroys = second }):cancel()
    neap.test.step(15)
    assert.same({ true, false }, { first.alive, second.alive })
    neap.test.step()
    assert.is_false(first.alive)
  end)

  it("gives a pooled node back, and leaves its next life alone", function()
    local pool = neap.pool.new({ prefab = {}, limit = 1 })
    local node = pool:spawn()
    neap.audio.play(TONE, { at = node, destroys = node })
    neap.test.step(16)
    node = assert(pool:spawn())
    neap.audio.play(TONE, { at = node, destroys = node })
    node:destroy()
    node = assert(pool:spawn())
    neap.test.step(16)
    assert.is_true(node.alive)
  end)

  it("plays on after the node is destroyed, but no longer loops", function()
    local node = neap.scene.spawn({})
    local sound = neap.audio.play(TONE, { at = node, loop = true })
    neap.test.step(20)
    node:destroy()
    assert.equal(10, frames_until_over(sound))
  end)

  it("can be started by the node's last hook", function()
    local Bomb, sound = neap.component("Bomb"), nil
    function Bomb:destroyed() sound = neap.audio.play(TONE, { at = self.node }) end
    neap.scene.spawn({ components = { Bomb } }):destroy()
    assert.equal(15, frames_until_over(sound))
  end)

  it("forgets a listener that is destroyed", function()
    local old, new = neap.scene.spawn({}), neap.scene.spawn({})
    neap.audio.listener = old
    neap.audio.listener = new
    old:destroy()
    assert.equal(new, neap.audio.listener)
    new:destroy()
    assert.is_nil(neap.audio.listener)
  end)
end)

describe("the limits on voices", function()
  it("steal the lowest priority, then what does not loop, then the oldest", function()
    neap.audio.voice_limit = 4
    local sounds = {}
    for index, options in ipairs({ { loop = true }, {}, {}, { priority = -1 }, { priority = 1 }, {} }) do
      sounds[index] = neap.audio.play(TONE, options)
    end
    assert.same({ true, false, true, false, true, true }, actives(sounds))
    assert.equal(4, neap.audio.voice_count)
  end)

  it("refuse a sound that all others outrank, and leave its node until the next frame", function()
    neap.audio.voice_limit = 1
    local node, loud = neap.scene.spawn({}), neap.audio.play(TONE, { priority = 1 })
    local refused = neap.audio.play(TONE, { destroys = node })
    assert.same({ true, false, true }, { loud.active, refused.active, node.alive })
    local outcome = awaited(refused)
    neap.test.step()
    assert.same({ { why = "stolen", frame = 1 }, false }, { outcome, node.alive })
  end)

  it("count each file by itself, and never music", function()
    neap.fs.write("user/other.wav", neap.fs.read(TONE))
    local sounds = { neap.audio.music(TONE), neap.audio.play("user/other.wav") }
    neap.audio.voice_limit = 3
    for index = 3, 5 do
      sounds[index] = neap.audio.play(TONE, { limit = 2 })
    end
    assert.same({ true, true, false, true, true }, actives(sounds))
  end)
end)

describe("neap.audio.music", function()
  it("counts its time from the intro, and goes back to the loop's start", function()
    local music = neap.audio.music(TONE, { intro = TONE, loop_start = 0.1, loop_end = 0.2 })
    neap.test.step(24)
    assert.same({ 0.4, 0.5 }, { music.time, music.duration })
    neap.test.step(3)
    assert.equal(0.35, music.time)
  end)

  it("cancels the music before it", function()
    local outcome = awaited(neap.audio.music(TONE))
    local new = neap.audio.music(TONE, { fade = 1, loop = false })
    assert.same({ why = "cancelled", frame = 0 }, outcome)
    assert.equal(new, neap.audio.current_music)
    neap.test.step(15)
    assert.is_nil(neap.audio.current_music)
  end)

  it("refuses a loop that is not within the file, and plays on", function()
    local music = neap.audio.music(TONE)
    local text = "cannot loop 'assets/tone.wav' from 0.1 to 3 seconds: a loop goes forward, within its 0.25 seconds"
    assert.error_matches(function() neap.audio.music(TONE, { loop_start = 0.1, loop_end = 3 }) end, text, 1, true)
    assert.is_true(music.active)
  end)
end)

describe("a bus", function()
  it("holds its sounds while it is paused, but not while it is muted", function()
    local voices = neap.audio.add_bus("voices")
    local held, muted = neap.audio.play(TONE, { bus = "voices" }), neap.audio.play(TONE)
    voices.paused, neap.audio.bus("sfx").muted = true, true
    assert.equal(15, frames_until_over(muted))
    neap.audio.add_bus("voices").paused = false
    assert.equal(15, frames_until_over(held))
  end)

  it("must exist", function()
    local text = "neap.audio.play: there is no bus 'musik'; did you mean 'music'?"
    assert.error_matches(function() neap.audio.play(TONE, { bus = "musik" }) end, text, 1, true)
    assert.equal(0, neap.audio.voice_count)
  end)

  it("is one of at most 256", function()
    for index = 4, 256 do
      neap.audio.add_bus("bus " .. index)
    end
    assert.error_matches(function() neap.audio.add_bus("more") end, "a game has at most 256 buses", 1, true)
  end)
end)
