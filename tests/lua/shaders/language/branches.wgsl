fn effect(uv: vec2f) -> vec4f {
  let p = floor(uv * source_size());
  var n = 0.0;
  if p.x - 0.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 1.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 2.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 3.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 4.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 5.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 6.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 7.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 8.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 9.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 10.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 11.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 12.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 13.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 14.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 15.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 16.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 17.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 18.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 19.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 20.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 21.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 22.0 > p.y && p.y < 1.0 { n += 8.0; }
  if p.x - 23.0 > p.y && p.y < 1.0 { n += 8.0; }
  return vec4f(n / 255.0, 0.0, 0.0, 1.0);
}
