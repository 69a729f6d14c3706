// Draws a line around the picture's shape, behind it.
struct Params { color: vec4f, width: f32 }
const defaults = Params(vec4f(1.0), 1.0);

fn margin_for(p: Params) -> f32 { return p.width; }

fn effect(uv: vec2f, p: Params) -> vec4f {
  let c = source(uv);
  var near = 0.0;
  for (var spoke = 0; spoke < 16; spoke++) {
    let angle = radians(22.5 * f32(spoke));
    // Toward zero, which leaves the corners of a thin line open, as in pixel art.
    let reach = trunc(vec2f(cos(angle), sin(angle)) * (p.width + 0.4));
    near = max(near, max(source(uv + reach / source_size()).a, source(uv + trunc(reach / 2.0) / source_size()).a));
  }
  let line = near * p.color.a * (1.0 - c.a);
  return vec4f((c.rgb * c.a + p.color.rgb * line) / max(c.a + line, 0.001), c.a + line);
}
