local colors = require "colors"

---@param name string
---@return gw.ui.Widget
local function bus_slider(name)
  local bus = gw.audio.bus(name)
  local slider = gw.ui.slider { value = bus.volume, step = 0.1 }
  slider:on("change", function() bus.volume = slider.value end)
  return gw.ui.stack_panel { children = { gw.ui.label { text = name }, slider } }
end

---@param page gallery.Page
local function build(page)
  local ui, column = gw.ui, page:columns(3)

  ---@param text string
  ---@param name string A path, or a key in sounds/sounds.gsnd.
  ---@return gw.ui.Button
  local function effect(text, name)
    local sound = gw.sound(name)
    return ui.button { text = text, on_click = function() sound:play { bus = "effects", owner = page.view } end }
  end

  local function arpeggio()
    gw.run(function()
      for index, semitones in ipairs { -12, -8, -5, 0, 4 } do
        local speed, pan = 2 ^ (semitones / 12), (index - 3) / 2
        gw.sound("sounds/bell.ogg"):play { speed = speed, pan = pan, volume = 0.5, bus = "effects", owner = page.view }
        gw.wait(0.12)
      end
    end, { owner = page.view })
  end

  ---A check box that starts a loop and fades it out, above a bar that shows how far it has got.
  ---@param text string
  ---@param name string
  ---@return gw.ui.Widget
  local function track(text, name)
    local sound, bar = gw.sound(name), ui.progress_bar { color = colors.teal }
    local voice ---@type gw.Voice?
    local function switch(event)
      if voice then voice:fade_out { duration = 0.4 } end
      voice = event.checked and sound:play { loop = true, bus = "music", owner = page.view } or nil
    end
    page:each_tick(function() bar.value = voice and voice.time / voice.duration or 0 end)
    return ui.stack_panel { children = { ui.check_box { text = text, on_change = switch }, bar } }
  end

  column("Effects", {
    effect("WAV", "sounds/coin.wav"),
    effect("Ogg Vorbis", "sounds/bell.ogg"),
    effect("MP3", "sounds/whoosh.mp3"),
    effect("FLAC", "sounds/pluck.flac"),
    effect("Defined in a GSND", "gong"),
    ui.button { text = "Five that overlap", on_click = arpeggio },
  })
  column("Music", {
    track("A gapless loop", "drums"),
    track("Streamed music", "sounds/valley.ogg"),
    track("MIDI and a SoundFont", "sounds/waltz.mid"), -- The game has one .sf2 file, so that is used.
  })
  local playing = ui.label { color = colors.gold }
  column("Buses", { bus_slider("master"), bus_slider("effects"), bus_slider("music"), playing })
  page:each_tick(function() playing.text = ("Voices: %d"):format(#gw.audio.voices()) end)
end

return {
  title = "Sound",
  summary = "Each play makes a voice, voices overlap, and every voice goes through a bus.",
  build = build,
}
