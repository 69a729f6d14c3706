// Takes the colour out, by how bright each one looks.
struct Params { amount: f32 }
const defaults = Params(1.0);

fn effect(uv: vec2f, p: Params) -> vec4f {
  let c = source(uv);
  return vec4f(mix(c.rgb, vec3f(dot(c.rgb, vec3f(0.299, 0.587, 0.114))), p.amount), c.a);
}
