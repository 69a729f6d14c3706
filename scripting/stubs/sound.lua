---@meta

---@class gw.SoundOptions
---@field soundfont? string For MIDI: the path of an `.sf2` file that this sound uses from now on.

---@class gw.PlayOptions: gw.ObjectOptions
---@field volume? number From 0 to 1. Default the sound's.
---@field pan? number From -1, left, to 1. Default the sound's.
---@field speed? number From 0.25 to 4; the pitch follows. Default the sound's.
---@field loop? boolean Default the sound's.
---@field bus? string|gw.Bus Default `"master"`.
---@field time? number The second to start from. Default 0.
---@field paused? boolean Default false.
---@field fade_in? number The seconds over which it rises from silence to `volume`.
---@field owner? gw.Object It stops when this is removed.

---@class gw.VoiceFadeOptions
---@field duration? number Seconds, whatever `gw.paused` and `gw.time_scale` are. Default 0.5.
---@field easing? gw.Easing Default `"linear"`.

---A loaded sound file, with the settings that its plays start from.
---@class gw.Sound: gw.Object
---@field duration number Seconds, at speed 1. Read-only.
---@field volume number From 0 to 1.
---@field pan number From -1, left, to 1.
---@field speed number From 0.25 to 4.
---@field loop boolean
local Sound = {}

---Starts a new voice. Plays overlap.
---@param options? gw.PlayOptions
---@return gw.Voice
function Sound:play(options) end

---Stops all its voices.
function Sound:stop() end

---Its voices that have not ended.
---@return gw.Voice[]
function Sound:voices() end

---One play of a sound. It is valid until it completes or is stopped, and harmless to use after that.
---@class gw.Voice: gw.Object
---@field sound gw.Sound Read-only.
---@field volume number From 0 to 1. Writing it ends a fade.
---@field pan number From -1, left, to 1.
---@field speed number From 0.25 to 4; the pitch follows.
---@field loop boolean
---@field bus string The name of its bus.
---@field time number Seconds into the sound. Writing it seeks. It is 0 once stopped, and `duration` once complete.
---@field duration number Its sound's. Read-only.
---@field paused boolean Whether the voice itself is paused.
---@field playing boolean Whether it has not ended, and neither it nor its bus is paused. Read-only.
---@field on fun(self: gw.Voice, event: "complete", handler: fun(event: gw.Event)): gw.Subscription It reached its end without looping.
local Voice = {}

---Holds it where it is.
function Voice:pause() end

---Goes on from a pause.
function Voice:resume() end

---Ends it, with no `complete` event.
function Voice:stop() end

---Jumps to a time, which is brought within the sound.
---@param seconds number
function Voice:seek(seconds) end

---Glides its volume.
---@param volume number
---@param options? gw.VoiceFadeOptions
---@return gw.Transition
function Voice:fade_to(volume, options) end

---Glides to silence, then stops.
---@param options? gw.VoiceFadeOptions
---@return gw.Voice self
function Voice:fade_out(options) end

---A group of voices. Every voice goes through its own bus and then through `"master"`.
---@class gw.Bus: gw.Object
---@field volume number From 0 to 1.
---@field muted boolean Silences its voices, which play on.
---@field paused boolean Holds its voices.
local Bus = {}

---Stops all its voices.
function Bus:stop() end

---Its voices that have not ended.
---@return gw.Voice[]
function Bus:voices() end

---A sound by its GSND key, or by the path of a WAV, Ogg Vorbis, MP3, FLAC or MIDI file. It is loaded once.
---@param name_or_path string
---@param options? gw.SoundOptions
---@return gw.Sound
function gw.sound(name_or_path, options) end

---All sound. Its volume, muting and pausing are those of the bus `"master"`.
---@class gw.audio
---@field volume number From 0 to 1.
---@field muted boolean
---@field paused boolean
---@field soundfont? string The `.sf2` file for later plays of MIDI. Default the game's only one.
gw.audio = {}

---The bus of this name, made on first use.
---@param name string
---@return gw.Bus
function gw.audio.bus(name) end

---Stops every voice.
function gw.audio.stop() end

---Every voice that has not ended.
---@return gw.Voice[]
function gw.audio.voices() end
