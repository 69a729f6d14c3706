// Red and green are 8 for each pixel from (-4, -4), and blue is twice the width.
fn effect(uv: vec2f) -> vec4f {
  return vec4f(vec3f((floor(uv * source_size()) + 4.0) * 8.0, source_size().x * 2.0) / 255.0, 1.0);
}
