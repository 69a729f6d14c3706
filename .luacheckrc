std = "lua54"
max_line_length = 120
codes = true
-- Behaviours are not quite Lua, so they live in folders of this name, and `gondwana-run check` checks them.
exclude_files = { "target", "ports/node_modules", "games/*/behaviours", "tests/*/*/behaviours" }

-- Writable, because games define callbacks such as gw.update.
globals = { "gw" }

-- Stubs declare parameters and classes that they never use, and each annotation must stay on one line.
files["scripting/stubs"] = { unused = false, unused_args = false, max_comment_line_length = false }

files["scripting/stubs/behaviours"] = { allow_defined_top = true, ignore = { "131" } }

files["tests/bench/love"] = { std = "luajit", globals = { "love" } }
