// Averages a spiral of pixels within `radius`. For a wide one that is smooth, list two.
struct Params { radius: f32 }
const defaults = Params(3.0);
const TAPS = 32;

fn margin_for(p: Params) -> f32 { return p.radius; }

// With no margin to spread into, as on a view, the edge stands for what is beyond it.
fn source_or_edge(uv: vec2f) -> vec4f {
  let inset = select(vec2f(-1e4), 0.5 / source_size(), source_margin() == 0.0);
  return source(clamp(uv, inset, 1.0 - inset));
}

fn effect(uv: vec2f, p: Params) -> vec4f {
  var sum = vec4f(0.0);
  for (var tap = 0; tap < TAPS; tap++) {
    // The golden angle spreads them evenly, and the power draws them toward the middle.
    let angle = f32(tap) * 2.39996;
    let reach = round(vec2f(cos(angle), sin(angle)) * pow((f32(tap) + 0.5) / f32(TAPS), 0.6) * p.radius);
    let c = source_or_edge(uv + reach / source_size());
    sum += vec4f(c.rgb * c.a, c.a);
  }
  return vec4f(sum.rgb / max(sum.a, 0.001), sum.a / f32(TAPS));
}
