// With an `image`, swaps each colour of its top row for the one in `row` below it. With none, draws the picture in four
// shades from `dark` to `light`.
struct Params { row: f32, dark: vec4f, light: vec4f }
const defaults = Params(1.0, vec4f(0.06, 0.22, 0.13, 1.0), vec4f(0.84, 0.95, 0.6, 1.0));

fn effect(uv: vec2f, p: Params) -> vec4f {
  let c = source(uv);
  let size = image_size();
  if size.x == 0.0 {
    let shade = min(floor(dot(c.rgb, vec3f(0.299, 0.587, 0.114)) * 4.0 + 0.0001), 3.0) / 3.0;
    return vec4f(mix(p.dark.rgb, p.light.rgb, shade), c.a);
  }
  for (var x = 0.5; x < size.x; x += 1.0) {
    let key = image(vec2f(x, 0.5) / size);
    if key.a > 0.0 && distance(key.rgb, c.rgb) < 0.01 {
      return image(vec2f(x, clamp(floor(p.row), 0.0, size.y - 1.0) + 0.5) / size) * vec4f(1.0, 1.0, 1.0, c.a);
    }
  }
  return c;
}
