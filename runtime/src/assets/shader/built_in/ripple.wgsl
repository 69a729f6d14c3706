// Sways the picture by `strength` pixels, in waves of `length` pixels that pass `speed` times a second.
struct Params { strength: f32, length: f32, speed: f32 }
const defaults = Params(2.0, 28.0, 0.6);

fn margin_for(p: Params) -> f32 { return p.strength; }

fn effect(uv: vec2f, p: Params) -> vec4f {
  let phase = (uv.yx * source_size().yx / max(p.length, 1.0) + fract(time() * p.speed)) * radians(360.0);
  return source(uv + sin(phase) * vec2f(1.0, 0.4) * p.strength / source_size());
}
