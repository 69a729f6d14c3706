// A case in each row, as rows.lua reads them.
fn value(row: i32, x: f32) -> f32 {
  let a = x * 0.25 - 1.875;
  let i = i32(x);
  let v = vec3f(a, 1.0, -2.0);
  let w = vec3f(0.5, a, 3.0);
  let m = mat2x3f(v, w);
  let n = mat3x2f(1.0, a, 2.0, -1.0, a, 0.5);
  switch row {
    case 0: { return (v + w * v - w / 2.0)[i % 3]; }
    case 1: { return (2.0 / v - 1.0 + (3.0 - w))[i % 3]; }
    case 2: { return (-v % 0.75)[i % 3]; }
    case 3: { return dot(v, w); }
    case 4: { return cross(v, w)[i % 3]; }
    case 5: { return length(v) + distance(v.xy, w.xy); }
    case 6: { return normalize(v)[i % 3]; }
    case 7: { return reflect(v, w * 0.5)[i % 3]; }
    case 8: { return refract(vec2f(a * 0.5, -0.5), vec2f(0.0, 1.0), 0.8).y; }
    case 9: { return refract(vec2f(1.0, -0.6), vec2f(0.0, 1.0), a).x; }
    case 10: { return faceForward(v, w, vec3f(0.0, 1.0, 0.0))[i % 3]; }
    case 11: { return mix(v, w, 0.25)[i % 3] + mix(v, w, v).x; }
    case 12: { return clamp(v, vec3f(-1.0), w * w)[i % 3]; }
    case 13: { return select(v, w, v < w)[i % 3]; }
    case 14: { return select(v, w, a > 0.0)[i % 3]; }
    case 15: { return f32(all(v.xz < w.xz)) + 2.0 * f32(any(v.xz > w.xz)); }
    case 16: { return vec3f(!(v < w) | (v == vec3f(1.0)) & (w != v))[i % 3]; }
    case 17: { return v.zxxy.wzyx[i % 4] + w.bgr.g; }
    case 18: { return vec4f(v.xy, w.yz)[i % 4] + vec4f(a, w).z + vec2f().y; }
    case 19: { return vec3f(vec3i(v * 3.0) / 2)[i % 3]; }
    case 20: { return f32(dot(vec2i(i, -2), vec2i(-3, i))) * 0.3; }
    case 21: { return f32((vec2u(u32(i), 9u) << vec2u(1u, 0u))[i % 2]); }
    case 22: { return (m * vec2f(2.0, a))[i % 3]; }
    case 23: { return (v * m)[i % 2]; }
    case 24: { return (m * n)[i % 3][i / 6]; }
    case 25: { return (n * m)[1][i % 2]; }
    case 26: { return (m + m * 2.0 - a * m)[i % 2][i % 3]; }
    case 27: { return transpose(m)[i % 3][i % 2]; }
    case 28: { return determinant(mat2x2f(v.xy, w.xy)); }
    case 29: { return determinant(mat3x3f(v, w, vec3f(1.0, 2.0, 3.0))); }
    case 30: { return determinant(mat4x4f(vec4f(v, 0), vec4f(w, 0), vec4f(v, 2), vec4f(0, 0, 1, 0))); }
    case 31: { return mat2x2f()[i % 2].x + a; }
    default: { return f32(); }
  }
}

fn effect(uv: vec2f) -> vec4f {
  let place = floor(uv * source_size());
  let v = value(i32(place.y), place.x);
  return vec4f(v / 64.0 + 0.5, abs(fract(v * vec2f(0.37, 3.1)) * 2.0 - 1.0), 1.0);
}
