// A slanted band of light that sweeps across the picture `speed` times a second.
struct Params { color: vec4f, width: f32, speed: f32 }
const defaults = Params(vec4f(1.0), 0.15, 0.6);

fn effect(uv: vec2f, p: Params) -> vec4f {
  let c = source(uv);
  let middle = mix(-p.width, 1.5 + p.width, fract(time() * p.speed));
  let band = 1.0 - smoothstep(0.0, p.width, abs(uv.x + uv.y * 0.5 - middle));
  return vec4f(mix(c.rgb, p.color.rgb, band * p.color.a), c.a);
}
