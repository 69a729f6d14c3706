// A case in each row, as rows.lua reads them.
fn value(row: i32, x: i32) -> u32 {
  let i = x * 5 - 35;
  let n = u32(x);
  let h = n * 0x9e3779b9u;
  let s = i32(h);
  switch row {
    case 0: { return h + 0xf0000000u - n * h; }
    case 1: { return u32(s + i * s - i); }
    case 2: { return u32(-s) ^ ~n; }
    case 3: { return h / n; }
    case 4: { return (h + 9u) % n; }
    case 5: { return u32(s / i); }
    case 6: { return u32(s % i); }
    case 7: { return u32(i32(0x80000000u) / (x - 8)); }
    case 8: { return u32(i32(0x80000000u) % (x - 8)); }
    case 9: { return u32(i / 4) + (u32(i % 4) << 8u); }
    case 10: { return (h & 0xff00ff0u) | (n ^ 5u); }
    case 11: { return h << (n * 3u); }
    case 12: { return h >> (n * 3u); }
    case 13: { return u32(s >> (n * 3u)); }
    case 14: { return u32(s << n); }
    case 15: { return u32(s < i) + 2u * u32(i <= 0) + 4u * u32(i > 5); }
    case 16: { return u32(i >= 5) + 2u * u32(i == 0) + 4u * u32(i != 5); }
    case 17: { return u32(h > 0x70000000u) + 2u * u32(h <= n) + 4u * u32(n >= 3u); }
    case 18: { return u32(i > 0 && s > 0) + 2u * u32(i > 0 || !(s > 0)); }
    case 19: { return u32((i > 0) & (s > 0)) + 2u * u32((i > 0) | (s > 0)); }
    case 20: { return u32((i > 0) == (s > 0)) + 2u * u32(bool(i) != bool(n)); }
    case 21: { return u32(abs(s)) + abs(h) * 2u; }
    case 22: { return u32(sign(i)); }
    case 23: { return u32(min(s, i)) ^ u32(max(s, 7)); }
    case 24: { return min(h, 0x90000000u) ^ max(h, n << 28u); }
    case 25: { return u32(clamp(i, -9, 12)) + clamp(h, 9u, 0xa0000000u); }
    case 26: { return countOneBits(h) + 64u * u32(countOneBits(i)); }
    case 27: { return countLeadingZeros(h >> n); }
    case 28: { return countTrailingZeros(h << n); }
    case 29: { return firstLeadingBit(h >> n); }
    case 30: { return u32(firstLeadingBit(x - 8)); }
    case 31: { return firstTrailingBit(h << n); }
    case 32: { return reverseBits(h); }
    case 33: { return extractBits(h, n * 3u, 9u); }
    case 34: { return extractBits(~h, 0u, n * 3u); }
    case 35: { return u32(extractBits(s, 4u, n)); }
    case 36: { return u32(extractBits(s, n + 16u, 20u)); }
    case 37: { return insertBits(h, 0x5a5u, n * 3u, 8u); }
    case 38: { return insertBits(h, ~h, 0u, n * 3u); }
    case 39: { return dot(vec2u(h, n), vec2u(3u, h)); }
    case 40: { return dot4U8Packed(h, 0x010000ffu); }
    case 41: { return u32(dot4I8Packed(h, 0x010000feu)); }
    case 42: { return pack4x8unorm(vec4f(f32(x) / 15.0, -1.0, 2.0, 0.2)); }
    case 43: { return pack4x8snorm(vec4f(f32(i) / 127.0, -2.0, 2.0, 0.0)); }
    case 44: { return pack2x16unorm(vec2f(f32(x) / 15.0, 2.0)); }
    case 45: { return pack2x16snorm(vec2f(-2.0, f32(i) / 32767.0)); }
    case 46: { return pack4xI8(vec4i(i * 9, -1, 2, x)); }
    case 47: { return pack4xU8(vec4u(h, 1u, 258u, n)); }
    case 48: { return pack4xI8Clamp(vec4i(i * 9, -300, 300, 0)); }
    case 49: { return pack4xU8Clamp(vec4u(n * 30u, 0u, 1u, h)); }
    case 50: { return u32(unpack4xI8(h)[x % 4]); }
    case 51: { return unpack4xU8(h)[x % 4]; }
    case 52: { return bitcast<u32>(f32(i)); }
    case 53: { return bitcast<vec2u>(vec2i(i, s))[x % 2]; }
    case 54: { return u32(f32(i)); }
    case 55: { return u32(i32(f32(i) * 1e9)) >> 8u; }
    case 56: { return u32(f32(x) * 1e10) >> 8u; }
    default: { return u32(); }
  }
}

fn effect(uv: vec2f) -> vec4f {
  let place = vec2i(uv * source_size());
  let word = u32(value(place.y, place.x % 16)) >> u32(place.x / 16 * 15);
  return vec4f(vec3f(vec3u(word, word >> 5u, word >> 10u) & vec3u(31u)) * 8.0 / 255.0, 1.0);
}
