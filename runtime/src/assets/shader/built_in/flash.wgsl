// Brings every pixel toward one colour, and keeps the picture's shape.
struct Params { color: vec4f, amount: f32 }
const defaults = Params(vec4f(1.0), 1.0);

fn effect(uv: vec2f, p: Params) -> vec4f {
  let c = source(uv);
  return vec4f(mix(c.rgb, p.color.rgb, p.amount * p.color.a), c.a);
}
