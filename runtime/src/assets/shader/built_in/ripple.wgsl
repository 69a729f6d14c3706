// Sways the picture by `strength` pixels, in waves of `length` pixels that pass `speed` times a second.
struct Params { strength: f32, length: f32, speed: f32 }
const defaults = Params(2.0, 28.0, 0.6);

fn margin_for(p: Params) -> f32 { return p.strength; }

// With no margin to spread into, as on a view, the edge stands for what is beyond it.
fn source_or_edge(uv: vec2f) -> vec4f {
  let inset = select(vec2f(-1e4), 0.5 / source_size(), source_margin() == 0.0);
  return source(clamp(uv, inset, 1.0 - inset));
}

fn effect(uv: vec2f, p: Params) -> vec4f {
  let phase = (uv.yx * source_size().yx / max(p.length, 1.0) + fract(time() * p.speed)) * radians(360.0);
  return source_or_edge(uv + sin(phase) * vec2f(1.0, 0.4) * p.strength / source_size());
}
