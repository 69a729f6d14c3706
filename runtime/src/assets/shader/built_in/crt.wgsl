// An old screen: curved, with lines, colours that fall a little apart, and dark corners.
struct Params { curve: f32, lines: f32, fringe: f32, vignette: f32 }
const defaults = Params(0.06, 0.3, 0.35, 0.35);

// Mixes two rows, since a curve through whole pixels would show as steps.
fn between_rows(place: vec2f) -> vec4f {
  let top = floor(place.y - 0.5) + 0.5;
  let above = source(vec2f(place.x, top) / source_size());
  return mix(above, source(vec2f(place.x, top + 1.0) / source_size()), place.y - top);
}

fn effect(uv: vec2f, p: Params) -> vec4f {
  let flat = uv * 2.0 - 1.0;
  let bent = flat * (1.0 + flat.yx * flat.yx * p.curve);
  let place = (bent * 0.5 + 0.5) * source_size();
  let column = floor(place.x - 0.5) + 0.5;
  let left = between_rows(vec2f(column, place.y));
  let right = between_rows(vec2f(column + 1.0, place.y));
  let c = mix(left, right, saturate(place.x - column + vec4f(-p.fringe, 0.0, p.fringe, 0.0)));
  let line = 1.0 + p.lines * (0.5 * sin(uv.y * source_size().y * radians(180.0)) - 0.15);
  let shade = 1.0 - p.vignette * 0.5 * dot(bent, bent) * dot(flat, flat) * 0.5;
  // What the curve leaves of the picture is black.
  return vec4f(c.rgb * line * shade, source(uv).a);
}
