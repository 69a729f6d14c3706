// A case in each row, as rows.lua reads them.
fn value(row: i32, x: f32) -> f32 {
  let a = x * 0.375 - 2.75;
  let b = 2.125 - x * 0.25;
  let u = (x + 0.5) / 16.0;
  switch row {
    case 0: { return a + b * a - b; }
    case 1: { return -a / b; }
    case 2: { return a % b; }
    case 3: { return abs(a) + sign(a + 0.5); }
    case 4: { return min(a, b) + 2.0 * max(a, b); }
    case 5: { return clamp(a, -1.0, u) + saturate(b); }
    case 6: { return floor(a) + ceil(b) * 0.3; }
    case 7: { return round(x * 0.5 - 4.0); }
    case 8: { return trunc(a) + fract(b); }
    case 9: { return sin(a * 9.0); }
    case 10: { return cos(a * 9.0); }
    case 11: { return tan(a * 0.4); }
    case 12: { return asin(u * 2.0 - 1.0) * 0.5; }
    case 13: { return acos(u * 2.0 - 1.0) * 0.5; }
    case 14: { return atan(a); }
    case 15: { return atan2(a, sin(x + 0.5)); }
    case 16: { return sinh(a); }
    case 17: { return cosh(a); }
    case 18: { return tanh(a); }
    case 19: { return asinh(a); }
    case 20: { return acosh(x + 1.0); }
    case 21: { return atanh(u * 2.0 - 1.0); }
    case 22: { return exp(a) + exp2(b); }
    case 23: { return log(u) + log2(x + 1.0); }
    case 24: { return pow(u + 0.5, a); }
    case 25: { return pow(x, 0.5) + pow(u, 2.0); }
    case 26: { return sqrt(x) + inverseSqrt(u); }
    case 27: { return radians(x * 20.0) + degrees(u * 0.1); }
    case 28: { return fma(a, b, u); }
    case 29: { return mix(a, b, u * 2.0); }
    case 30: { return step(a, -0.5) + 0.3 * step(b, a); }
    case 31: { return smoothstep(-1.0, 2.0, a); }
    case 32: { return smoothstep(b + 9.0, b + 8.0, x); }
    case 33: { return ldexp(a, i32(x) / 4 - 2); }
    case 34: { return frexp(a).fract; }
    case 35: { return f32(frexp(vec2f(a, b)).exp.y); }
    case 36: { return modf(a).fract + 0.3 * modf(vec2f(a, b)).whole.y; }
    case 37: { return select(a, b, a < b); }
    case 38: { return f32(a <= -0.5) + f32(a > 1.0) * 2.0 + f32(a >= 1.0) * 4.0; }
    case 39: { return f32(a == 1.0) + f32(a != -0.5) * 2.0; }
    case 40: { return f32(i32(a)) + f32(u32(abs(b))) * 0.3; }
    case 41: { return f32(bool(a + 0.5)); }
    case 42: { return f32(0xf0000000u + u32(x) * 0x1000000u) / 1e9; }
    case 43: { return bitcast<f32>(0x3f800000u + (u32(x) << 19u)); }
    case 44: { return length(a) + distance(a, b); }
    case 45: { return unpack4x8unorm(u32(x) * 0x11070503u)[u32(x) % 4u]; }
    case 46: { return unpack4x8snorm(u32(x) * 0x1000u).y; }
    case 47: { return unpack2x16unorm(u32(x) * 0x11110001u).y; }
    case 48: { return unpack2x16snorm(u32(x) * 0x1000u).x; }
    default: { return f32(); }
  }
}

fn effect(uv: vec2f) -> vec4f {
  let place = floor(uv * source_size());
  let v = value(i32(place.y), place.x);
  return vec4f(v / 64.0 + 0.5, abs(fract(v * vec2f(0.37, 3.1)) * 2.0 - 1.0), 1.0);
}
