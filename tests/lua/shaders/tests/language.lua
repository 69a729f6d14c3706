-- Each row of a shader in language/ is a case, and each column gives it another `x`. The order is the same here.
local rows = require("rows")

local function bit(is_true) return is_true and 1 or 0 end
local function sign(a) return bit(a > 0) - bit(a < 0) end
local function clamp(a, low, high) return math.min(math.max(a, low), high) end
local function smooth(t) return clamp(t, 0, 1) ^ 2 * (3 - 2 * clamp(t, 0, 1)) end
local function exponent(a) return math.log(math.abs(a), 2) // 1 + 1 end
local function dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
local function signed(word, bits) return (word + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1) end

local function ones(word)
  local places = {}
  for place = 0, 31 do places[#places + 1] = word >> place & 1 == 1 and place or nil end
  return places
end

local function highest(word) return table.remove(ones(word)) or -1 end

local function reversed(word)
  local other = 0
  for _, place in ipairs(ones(word)) do other = other | 1 << 31 - place end
  return other
end

rows.floats("operators and functions of floats", "language/floats.wgsl", function(x)
  local a, b, u = x * 0.375 - 2.75, 2.125 - x * 0.25, (x + 0.5) / 16
  return {
    a + b * a - b, -- 0
    -a / b, -- 1
    math.fmod(a, b), -- 2
    math.abs(a) + sign(a + 0.5), -- 3
    math.min(a, b) + 2 * math.max(a, b), -- 4
    clamp(a, -1, u) + clamp(b, 0, 1), -- 5
    a // 1 + math.ceil(b) * 0.3, -- 6
    x % 2 == 0 and x / 2 - 4 or (x / 2 - 3.5) // 2 * 2, -- 7
    math.modf(a) + b % 1, -- 8
    math.sin(a * 9), -- 9
    math.cos(a * 9), -- 10
    math.tan(a * 0.4), -- 11
    math.asin(u * 2 - 1) * 0.5, -- 12
    math.acos(u * 2 - 1) * 0.5, -- 13
    math.atan(a), -- 14
    math.atan(a, math.sin(x + 0.5)), -- 15
    (math.exp(a) - math.exp(-a)) / 2, -- 16
    (math.exp(a) + math.exp(-a)) / 2, -- 17
    1 - 2 / (math.exp(2 * a) + 1), -- 18
    math.log(a + math.sqrt(a * a + 1)), -- 19
    math.log(x + 1 + math.sqrt((x + 1) ^ 2 - 1)), -- 20
    math.log(u / (1 - u)) / 2, -- 21
    math.exp(a) + 2 ^ b, -- 22
    math.log(u) + math.log(x + 1, 2), -- 23
    (u + 0.5) ^ a, -- 24
    x ^ 0.5 + u * u, -- 25
    x ^ 0.5 + u ^ -0.5, -- 26
    math.rad(x * 20) + math.deg(u * 0.1), -- 27
    a * b + u, -- 28
    a + (b - a) * u * 2, -- 29
    bit(a <= -0.5) + 0.3 * bit(b <= a), -- 30
    smooth((a + 1) / 3), -- 31
    smooth(b + 9 - x), -- 32
    a * 2 ^ (x // 4 - 2), -- 33
    a / 2 ^ exponent(a), -- 34
    exponent(b), -- 35
    math.fmod(a, 1) + 0.3 * math.modf(b), -- 36
    math.max(a, b), -- 37
    bit(a <= -0.5) + bit(a > 1) * 2 + bit(a >= 1) * 4, -- 38
    bit(a == 1) + bit(a ~= -0.5) * 2, -- 39
    math.modf(a) + math.abs(b) // 1 * 0.3, -- 40
    bit(a ~= -0.5), -- 41
    (0xf0000000 + x * 0x1000000) / 1e9, -- 42
    1 + x / 16, -- 43
    math.abs(a) + math.abs(a - b), -- 44
    ({ 3, 5, 7, 17 })[x % 4 + 1] * x / 255, -- 45
    math.max(signed(x * 16, 8) / 127, -1), -- 46
    x / 15, -- 47
    math.max(signed(x * 0x1000, 16) / 32767, -1), -- 48
  }
end)

rows.floats("vectors and matrices", "language/vectors.wgsl", function(x)
  local a = x * 0.25 - 1.875
  local v, w = { a, 1, -2 }, { 0.5, a, 3 }
  local k, n = x % 3 + 1, { { 1, a }, { 2, -1 }, { a, 0.5 } }
  return {
    v[k] + w[k] * v[k] - w[k] / 2, -- 0
    2 / v[k] + 2 - w[k], -- 1
    math.fmod(-v[k], 0.75), -- 2
    dot(v, w), -- 3
    ({ 3 + 2 * a, -1 - 3 * a, a * a - 0.5 })[k], -- 4
    dot(v, v) ^ 0.5 + ((a - 0.5) ^ 2 + (1 - a) ^ 2) ^ 0.5, -- 5
    v[k] / dot(v, v) ^ 0.5, -- 6
    v[k] - dot(v, w) * w[k] / 2, -- 7
    -math.sqrt(1 - 0.64 * 0.75), -- 8
    math.abs(a) < 1.25 and a or 0, -- 9
    a < 0 and v[k] or -v[k], -- 10
    v[k] * 0.75 + w[k] / 4 + a + (0.5 - a) * a, -- 11
    clamp(v[k], -1, w[k] ^ 2), -- 12
    math.max(v[k], w[k]), -- 13
    (a > 0 and w or v)[k], -- 14
    a < 0.5 and 1 or 2, -- 15
    bit(v[k] >= w[k] or v[k] == 1), -- 16
    ({ 1, a, a, -2 })[x % 4 + 1] + a, -- 17
    ({ a, 1, a, 3 })[x % 4 + 1] + a, -- 18
    (math.modf(v[k] * 1.5)), -- 19
    -1.5 * x, -- 20
    x % 2 == 0 and x * 2 or 9, -- 21
    v[k] * 2 + w[k] * a, -- 22
    dot(v, x % 2 == 0 and v or w), -- 23
    v[x // 6 + 1] * n[k][1] + w[x // 6 + 1] * n[k][2], -- 24
    dot(w, x % 2 == 0 and { 1, 2, a } or { a, -1, 0.5 }), -- 25
    (x % 2 == 0 and v or w)[k] * (3 - a), -- 26
    (x % 2 == 0 and v or w)[k], -- 27
    a * a - 0.5, -- 28
    3 + 2 * a - 2 - 6 * a + 3 * (a * a - 0.5), -- 29
    -2 * (a * a - 0.5), -- 30
    a, -- 31
  }
end)

rows.words("integers, truths, bits and packing", "language/integers.wgsl", function(x)
  local i, h = x * 5 - 35, x * 0x9e3779b9 & 0xffffffff
  local s = signed(h, 32)
  return {
    h + 0xf0000000 - x * h, -- 0
    s + i * s - i, -- 1
    -s ~ ~x, -- 2
    x == 0 and h or h // x, -- 3
    x == 0 and 0 or (h + 9) % x, -- 4
    i == 0 and s or math.modf(s / i), -- 5
    i == 0 and 0 or math.fmod(s, i), -- 6
    x == 8 and -2 ^ 31 or math.modf(-2 ^ 31 / (x - 8)), -- 7
    x == 8 and 0 or math.fmod(-0x80000000, x - 8), -- 8
    math.modf(i / 4) + (math.fmod(i, 4) << 8), -- 9
    h & 0xff00ff0 | x ~ 5, -- 10
    h << x * 3 % 32, -- 11
    h >> x * 3 % 32, -- 12
    s // (1 << x * 3 % 32), -- 13
    s << x, -- 14
    bit(s < i) + 2 * bit(i <= 0) + 4 * bit(i > 5), -- 15
    bit(i >= 5) + 2 * bit(i == 0) + 4 * bit(i ~= 5), -- 16
    bit(h > 0x70000000) + 2 * bit(h <= x) + 4 * bit(x >= 3), -- 17
    bit(i > 0 and s > 0) + 2 * bit(i > 0 or s <= 0), -- 18
    bit(i > 0 and s > 0) + 2 * bit(i > 0 or s > 0), -- 19
    bit((i > 0) == (s > 0)) + 2 * bit(i == 0 or x == 0), -- 20
    math.abs(s) + h * 2, -- 21
    sign(i), -- 22
    math.min(s, i) ~ math.max(s, 7), -- 23
    math.min(h, 0x90000000) ~ math.max(h, x << 28), -- 24
    clamp(i, -9, 12) + clamp(h, 9, 0xa0000000), -- 25
    #ones(h) + 64 * #ones(i), -- 26
    31 - highest(h >> x), -- 27
    ones(h << x)[1] or 32, -- 28
    highest(h >> x), -- 29
    highest(x < 8 and ~(x - 8) or x - 8), -- 30
    ones(h << x)[1] or -1, -- 31
    reversed(h), -- 32
    h >> x * 3 & 511, -- 33
    ~h & (1 << x * 3) - 1, -- 34
    x == 0 and 0 or signed(h >> 4, x), -- 35
    s // (1 << x + 16), -- 36
    h & ~(255 << x * 3) | 0xa5 << x * 3, -- 37
    h ~ (1 << x * 3) - 1, -- 38
    h * 3 + x * h, -- 39
    (h >> 24) + (h & 255) * 255, -- 40
    signed(h >> 24, 8) - 2 * signed(h, 8), -- 41
    0x33ff0000 | x * 17, -- 42
    0x7f8100 | i & 255, -- 43
    0xffff0000 | x * 0x1111, -- 44
    0x8001 | i << 16, -- 45
    i * 9 & 255 | 0x2ff00 | x << 24, -- 46
    h & 255 | 0x20100 | x << 24, -- 47
    clamp(i * 9, -128, 127) & 255 | 0x7f8000, -- 48
    math.min(x * 30, 255) | 0x10000 | math.min(h, 255) << 24, -- 49
    signed(h >> x % 4 * 8, 8), -- 50
    h >> x % 4 * 8 & 255, -- 51
    (("I4"):unpack(("f"):pack(i))), -- 52
    x % 2 == 0 and i or s, -- 53
    math.max(i, 0), -- 54
    (clamp(i * 1000000000, -0x80000000, 0x7fffffff) & 0xffffffff) >> 8, -- 55
    x == 0 and 0 or 0xffffff, -- 56
  }
end)

rows.words("statements, structs, arrays and pointers", "language/flow.wgsl", function(x)
  return {
    ({ 10, 20, 20, -1, 40, -1, 60 })[x + 1] or -1, -- 0
    x < 3 and 1 or x < 8 and (x % 2 == 0 and 2 or 3) or 4, -- 1
    x * (x - 1) // 2, -- 2
    (x // 2) ^ 2, -- 3
    3 * math.max(x, 1), -- 4
    ((1 + 5 ^ 0.5) / 2) ^ x / 5 ^ 0.5 * 2 // 1 - ((1 + 5 ^ 0.5) / 2) ^ x / 5 ^ 0.5 // 1, -- 5
    ({ 22, -1, 23, -1, 24, 33, 25, -1, 26, -1, 27, 35, 28, -1, 29, -1 })[x + 1], -- 6
    x > 9 and -7 or (x + 2) // 3 * 101 + x // 3 * 110, -- 7
    x % 2 == 0 and x + 100 or -x, -- 8
    x * 3, -- 9
    x * (x + 1) // 2, -- 10
    600 * 599 // 2 + 600 * x, -- 11
    ({ 123, 231, 312 })[x % 3 + 1], -- 12
    (((x + 7) * 6 - 2) // 2 % 17 << 3 >> 1 | 1) & 61 ~ 9, -- 13
    ({ 3, 1, 4, 1, 5 })[x % 5 + 1] + 5, -- 14
    (x % 4 == 2 and x or 0) + (x % 4 == x // 4 and 100 * x or 0), -- 15
    clamp(x, 4, 9), -- 16
    x + 10 + (x % 2 == 1 and 700 or 0), -- 17
    x * 100 + x + 1, -- 18
    x > 7 and 300 + x or x * 100 + 3, -- 19
    x % 3 == 1 and (x % 2 == 0 and 9 or 7) or 2, -- 20
    5 + x, -- 21
    5 + bit(x > 4) + bit(x <= 9), -- 22
    5 + 6 * 10 + x, -- 23
    x * 2 + 1 + x, -- 24
    x > 5 and 5 or 6, -- 25
    ({ 0, 1, 7, 2, 5, 8, 16, 3, 19, 6, 14, 9, 9, 17, 17, 4 })[x + 1], -- 26
  }
end)

rows.floats("derivatives", "language/slopes.wgsl", function(x)
  return { 0.5, -2, 2.5, 0.5, -2, 2.5, x // 2 * 4 + 1, 13, 2.5, 0.5, 0 }
end)

gw.test("discard leaves a pixel clear, from a function or a loop", function()
  gw.view.background = "#0000ff"
  gw.view:add_rect{ size = { 16, 1 }, shader = gw.shader("language/discard.wgsl") }
  for x = 0, 15 do
    gw.expect({ gw.pixel(x, 0) }, (x % 3 == 0 or x > 10) and { 0, 0, 255 } or { x * 17, 0, 0 }, 3)
  end
end)

gw.test("many branches in a row are not one chain", function()
  gw.view:add_rect{ size = { 16, 1 }, shader = gw.shader("language/branches.wgsl") }
  for x = 0, 15 do gw.expect({ gw.pixel(x, 0) }, { x * 8, 0, 0 }, 3) end
end)

gw.test("a function may end in a loop that only returns", function()
  gw.view:add_rect{ size = { 16, 1 }, shader = gw.shader("language/last_loop.wgsl") }
  for x = 0, 15 do gw.expect({ gw.pixel(x, 0) }, { x * 8 + 8, 0, 0 }, 3) end
end)

gw.test("a file may have a byte-order mark and CRLF, or be UTF-16", function()
  for _, file in ipairs{ "effects/utf8_mark.wgsl", "effects/utf16.wgsl" } do
    gw.view:add_rect{ size = { 1, 1 }, color = "#ff8000", shader = gw.shader(file) }
    gw.expect({ gw.pixel(0, 0) }, { 128, 0, 255 }, 3)
  end
end)
