// Lets what is brighter than `threshold` glow over `radius` pixels.
struct Params { threshold: f32, strength: f32, radius: f32 }
const defaults = Params(0.6, 1.6, 7.0);
const TAPS = 24;

fn margin_for(p: Params) -> f32 { return p.radius; }

fn effect(uv: vec2f, p: Params) -> vec4f {
  var glow = vec3f(0.0);
  for (var tap = 0; tap < TAPS; tap++) {
    let angle = f32(tap) * 2.39996;
    let reach = round(vec2f(cos(angle), sin(angle)) * pow((f32(tap) + 0.5) / f32(TAPS), 0.7) * p.radius);
    let near = source(uv + reach / source_size());
    glow += near.rgb * (max(max(max(near.r, near.g), near.b) - p.threshold, 0.0) * near.a);
  }
  glow = min(glow * p.strength / f32(TAPS), vec3f(1.0));
  let c = source(uv);
  let alpha = mix(max(max(glow.r, glow.g), glow.b), 1.0, c.a);
  return vec4f(mix(glow, vec3f(1.0), c.rgb * c.a) / max(alpha, 0.001), alpha);
}
