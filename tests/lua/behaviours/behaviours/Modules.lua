stage = gw.require("stage")

function Miss() gw.require("no" .. "where") end
