std = "lua54"
max_line_length = 120
codes = true
exclude_files = { "target" }

-- Writable, because games define callbacks such as gw.update.
globals = { "gw" }

-- Stubs declare parameters and classes that they never use, and each annotation must stay on one line.
files["scripting/stubs"] = { unused = false, unused_args = false, max_comment_line_length = false }

files["tests/bench/love"] = { std = "luajit", globals = { "love" } }
