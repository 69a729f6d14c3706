-- Every use of the API goes through these, so that each error must be placed at a known line of this file.
return {
  call = function(method, ...) return (method(...)) end,
  read = function(object, name) return object[name] end,
  write = function(object, name, value) object[name] = value end,
  places = { call = "main.lua:3: ", read = "main.lua:4: ", write = "main.lua:5: " },
}
