local stage, fails, expect = require("stage"), require("fails"), gw.expect

gw.test("vectors", function()
  local s = stage.probe()
  local V2, V3, V4 = s.Vector2, s.Vector3, s.Vector4
  assert(V3(1, 2, 3) + V3(1, 1, 1) * 2 - V3(0, 4, 0) / V3(1, 2, 1) == V3(3, 2, 5))
  assert(-V2(1, 2) * V2(3, 4) == V2(-3, -8) and 2 * V4(1, 2, 3, 4) / 4 == V4(0.5, 1, 1.5, 2) and V2() ~= V3())
  assert(V2(3, 4).length == 5 and V3(1, 2, 2).lengthSquared == 9 and V3().normalized == V3())
  expect(tostring(V3(1, 2.5, -3)), "Vector3(1, 2.5, -3)")
  fails("takes 3 numbers, or none", function() V3(1, 2) end)
  fails("takes 2 numbers, or none", function() V2(1, 2, 3) end)
  fails("one is nil", function() V3(nil, nil, nil) end)
  fails("Vector2 + Vector3", function() return V2() + V3() end)
  fails("number / Vector3", function() return 1 / V3() end)
  fails("unknown member 'length'", function() return V4().length end)
  fails("read-only", function() V3().length = 1 end)
end)

gw.test("mathT on numbers", function()
  local M = stage.probe().mathT
  for _, case in ipairs {
    { "Sign", -3, is = -1 }, { "Trunc", -2.7, is = -2 }, { "Round", -2.5, is = -3 }, { "Round", 1.256, 2, is = 1.26 },
    { "Round", 0.49999999999999994, is = 0 }, { "Frac", -1.25, is = -0.25 }, { "Mod", -1, 3, is = 2 },
    { "Fmod", -1, 3, is = -1 }, { "Log", 8, 2, is = 3 }, { "Hypot", 3, 4, is = 5 }, { "Max", 1, 5, 2, is = 5 },
    { "Tanh", 1000, is = 1 }, { "Sinh", 1, is = 1.1752011936 }, { "Atan2", 1, 0, is = math.pi / 2 },
    { "Clamp", 5, 1, 3, is = 3 }, { "Lerp", 0, 10, 2, is = 20 }, { "LerpClamped", 0, 10, 2, is = 10 },
    { "InverseLerp", 2, 6, 3, is = 0.25 }, { "Remap", 3, 0, 2, 10, 20, is = 25 }, { "Remap", 3, 1, 1, 10, 20, is = 10 },
    { "PingPong", 5, 3, is = 1 }, { "Repeat", -1, 3, is = 2 }, { "Repeat", 1, 0, is = 0 },
    { "Wrap", 11, 2, 10, is = 3 },
    { "Snap", 7, 5, is = 5 }, { "SmoothStep", 0, 8, 0.25, is = 1.25 }, { "MoveTowards", 5, 0, 2, is = 3 },
    { "DeltaAngle", 350, 10, is = 20 }, { "NormalizeAngle", 270, is = -90 }, { "LerpAngle", 350, 10, 2, is = 370 },
    { "MoveTowardsAngle", 10, 350, 5, is = 5 }, { "Approximately", 1, 1 + 1e-7, is = true },
    { "IsFinite", 0 / 0, is = false }, { "IsInfinite", -math.huge, is = true },
  } do
    expect({ case[1], M[case[1]](table.unpack(case, 2)) }, { case[1], case.is }, 1e-9)
  end
  expect(M.Round(2.5) .. " " .. M.Floor(2.5) .. " " .. M.Sign(0.5), "3 2 1")
  local value, velocity = 0, 0
  for _ = 1, 200 do value, velocity = M.SmoothDamp(value, 10, velocity, 0.25) end
  expect({ value, velocity }, { 10, 0 }, 1e-6)
end)

gw.test("mathT on vectors and rotations", function()
  local s = stage.probe()
  local M, V2, V3 = s.mathT, s.Vector2, s.Vector3
  for _, case in ipairs {
    { "Vector2Rotate", V2(1, 0), 90, is = V2(0, 1) }, { "Vector2SignedAngle", V2(0, 1), V2(1, 0), is = -90 },
    { "Vector2Reflect", V2(1, -1), V2(0, 1), is = V2(1, 1) }, { "Vector2ClampLength", V2(6, 8), 5, is = V2(3, 4) },
    { "Vector3Cross", V3(1, 0, 0), V3(0, 1, 0), is = V3(0, 0, 1) },
    { "Vector3Angle", V3(2, 0, 0), V3(1, 1, 0), is = 45 },
    { "Vector3ProjectOnPlane", V3(1, 2, 3), V3(0, 5, 0), is = V3(1, 0, 3) },
    { "Vector3MoveTowards", V3(), V3(0, 0, 9), 2, is = V3(0, 0, 2) },
    { "Vector3Min", V3(1, 5, 2), V3(3, 0, 2), is = V3(1, 0, 2) },
    { "QuaternionRotate", M.QuaternionFromEuler(0, 90, 0), V3(0, 0, 1), is = V3(1, 0, 0) },
  } do
    expect({ case[1], M[case[1]](table.unpack(case, 2)) }, { case[1], case.is }, 1e-9)
  end
  for _, angles in ipairs { V3(10, 20, 30), V3(0, 135, 0), V3(0, -170, 0), V3(25, 90, 0), V3(25, -90, 0) } do
    expect(M.QuaternionToEuler(M.QuaternionFromEuler(angles.x, angles.y, angles.z)), angles, 1e-6)
  end
  fails("Lerp: expected number, got nil", function() M.Lerp(1, 2) end)
  fails("Max: expected number, got table", function() M.Max(1, 2, {}) end)
  fails("Vector3Dot: expected Vector3, got Vector2", function() M.Vector3Dot(V3(), V2()) end)
end)

gw.test("mathT's random numbers keep to their ranges, and follow their own seed", function()
  local M = stage.probe().mathT
  local seen = {}
  for _ = 1, 200 do
    seen[M.Random(3)], seen[M.Random(7, 8)] = true, true
    assert(M.RandomF(2, 3) // 1 == 2 and M.RandomInsideUnitSphere().length <= 1)
    expect(M.RandomOnUnitCircle().length, 1, 1e-9)
  end
  expect(seen, { [0] = true, true, true, [7] = true, [8] = true })
  M.RandomSeed(5)
  local first = M.RandomF()
  M.RandomSeed(5)
  math.random()
  expect({ M.RandomF(), M.Random(0) }, { first, 0 })
end)
