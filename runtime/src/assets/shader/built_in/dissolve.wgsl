// Eats the picture away in patches of about `size` pixels as `amount` goes from 0 to 1, with a glowing edge.
struct Params { amount: f32, size: f32, color: vec4f }
const defaults = Params(0.5, 5.0, vec4f(1.0, 0.6, 0.15, 1.0));

// In integers, since a hash made of sines differs from one GPU to the next.
fn chance(cell: vec2f) -> f32 {
  var bits = u32(cell.x) * 0x8da6b343u + u32(cell.y) * 0xd8163841u;
  bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
  return f32((bits ^ (bits >> 13u)) & 255u) / 255.0;
}

fn noise(place: vec2f) -> f32 {
  let cell = floor(place);
  let share = smoothstep(vec2f(0.0), vec2f(1.0), place - cell);
  let top = mix(chance(cell), chance(cell + vec2f(1.0, 0.0)), share.x);
  return mix(top, mix(chance(cell + vec2f(0.0, 1.0)), chance(cell + 1.0), share.x), share.y);
}

fn effect(uv: vec2f, p: Params) -> vec4f {
  let c = source(uv);
  let left = noise(uv * source_size() / max(p.size, 1.0)) - mix(-0.15, 1.001, p.amount);
  let glow = (1.0 - smoothstep(0.05, 0.15, left)) * p.color.a;
  return vec4f(mix(c.rgb, p.color.rgb, glow), c.a * step(0.0, left));
}
